#include "commands/network/ticket_file.hpp"

#include <lockstep/replay/atomic_file.hpp>

#include "support/files.hpp"
#include "support/outputs.hpp"

namespace lockstep::cli {

std::optional<net::Ticket> read_ticket_file(const std::string& path) {
    require_writable(path);
    if (!std::filesystem::exists(path)) return std::nullopt;
    if (!std::filesystem::is_regular_file(path)) throw Error({path}, "a ticket needs an ordinary file");
    if (std::filesystem::is_empty(path)) return std::nullopt;
    const std::string line = read_first_line(path, "ticket file");
    try {
        return net::parse_ticket(line);
    } catch (const Error& error) {
        throw Error(path + ": " + error.what());
    }
}

void write_ticket_file(const std::string& path, const net::Ticket& ticket) {
    AtomicFile file(path, AtomicFile::Readers::owner_only);
    file.write(to_text(ticket) + '\n');
    file.commit();
}

}  // namespace lockstep::cli
