#pragma once

#include <optional>
#include <string>

#include <lockstep/net/types.hpp>

namespace lockstep::net {

/// The name of a server's game, if `datagram` holds its greeting, for a program that has several games to
/// choose from. The server repeats the greeting until a `Client` answers. The name is no secret, and is the
/// server's own choice, so escape it for a terminal. Throws `Error` if the server speaks another protocol, or
/// breaks this one.
std::optional<std::string> announced_game(ByteView datagram);

}  // namespace lockstep::net
