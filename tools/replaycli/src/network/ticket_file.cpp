#include "network/ticket_file.hpp"

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <utility>

#include <unistd.h>

#include "match/files.hpp"
#include "match/outputs.hpp"

namespace lockstep::cli {

std::optional<net::Ticket> read_ticket_file(const std::string& path) {
    require_writable(path);
    if (!std::filesystem::exists(path)) return std::nullopt;
    if (!std::filesystem::is_regular_file(path)) throw Error(path + ": a ticket needs an ordinary file");
    if (std::filesystem::is_empty(path)) return std::nullopt;
    const std::string line = read_first_line(path, "ticket file");
    try {
        return net::parse_ticket(line);
    } catch (const Error& error) {
        throw Error(path + ": " + error.what());
    }
}

void write_ticket_file(const std::string& path, const net::Ticket& ticket) {
    const std::string line = to_text(ticket) + '\n';
    std::string draft = path + ".XXXXXX";
    const int file = mkstemp(draft.data());
    if (file < 0) throw Error(path + ": cannot write the ticket: " + std::strerror(errno));
    const bool written = std::cmp_equal(write(file, line.data(), line.size()), line.size());
    if (close(file) == 0 && written && std::rename(draft.c_str(), path.c_str()) == 0) return;
    const std::string cause = std::strerror(errno);
    unlink(draft.c_str());
    throw Error(path + ": cannot write the ticket: " + cause);
}

}  // namespace lockstep::cli
