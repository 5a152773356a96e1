#include "match/ticket_file.hpp"

#include <lockstep/replay/atomic_file.hpp>
#include <lockstep/replay/file_name.hpp>
#include <lockstep/sim/base/error.hpp>
#include <lockstep/sim/base/utf8.hpp>

namespace lockstep::net::detail {

TicketFile::TicketFile(const MatchOptions& options) {
    if (options.role != Role::player) return;
    std::error_code absent;
    if (options.ticket_file) {
        path_ = *options.ticket_file;
    } else if (!options.record_to.empty() && !std::filesystem::is_other(options.record_to, absent)) {
        (path_ = options.record_to) += ".ticket";
    }
}

std::optional<Ticket> TicketFile::read() const {
    // A ticket in any encoding fits.
    constexpr std::size_t most_bytes = 512;
    std::error_code absent;
    if (!std::filesystem::exists(path_, absent)) return std::nullopt;
    if (!std::filesystem::is_regular_file(path_, absent))
        throw Error({path_.string()}, "a ticket needs an ordinary file");
    if (std::filesystem::is_empty(path_, absent)) return std::nullopt;
    const std::string text = lockstep::detail::to_utf8(file_start(path_, most_bytes), path_.string());
    try {
        return parse_ticket(text.substr(0, text.find_first_of("\r\n")));
    } catch (const Error& error) {
        throw Error({path_.string()}, error.what());
    }
}

void TicketFile::write(const Ticket& ticket) const {
    if (path_.empty()) return;
    AtomicFile file(path_, AtomicFile::Readers::owner_only);
    file.write(to_text(ticket) + '\n');
    file.commit();
}

void TicketFile::remove() const {
    std::error_code ignored;
    std::filesystem::remove(path_, ignored);
}

}  // namespace lockstep::net::detail
