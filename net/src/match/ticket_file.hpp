#pragma once

#include <filesystem>
#include <optional>

#include <lockstep/net/match.hpp>

namespace lockstep::net::detail {

/// Where a player's ticket waits for the next start of the program. Only its owner can read it.
class TicketFile {
public:
    /// It does nothing for a spectator, or with no path and no recording in an ordinary file.
    explicit TicketFile(const MatchOptions& options);

    /// Nothing if the file is missing or empty. Throws `Error` if it holds anything else.
    std::optional<Ticket> read() const;
    /// Throws `Error`.
    void write(const Ticket& ticket) const;
    void remove() const;

private:
    std::filesystem::path path_;
};

}  // namespace lockstep::net::detail
