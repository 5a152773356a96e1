#pragma once

#include <optional>
#include <string>

#include <lockstep/net/types.hpp>

namespace lockstep::cli {

/// Nothing if the file is missing or empty. Throws `Error` if it holds anything else or cannot be replaced.
std::optional<net::Ticket> read_ticket_file(const std::string& path);

/// Replaces the file in one step, with one that only its owner can read.
void write_ticket_file(const std::string& path, const net::Ticket& ticket);

}  // namespace lockstep::cli
