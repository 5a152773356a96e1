#pragma once

/// The first packet each way, for a transport that has no connections of its own.

#include <optional>
#include <string>

#include <lockstep/net/types.hpp>

namespace lockstep::net {

/// How often a packet of the handshake is repeated until it is answered.
inline constexpr Time handshake_interval = std::chrono::milliseconds(100);

/// A datagram that a server answers with its greeting. It does not use up the connection.
Bytes hello();
bool is_hello(ByteView datagram);
bool is_greeting(ByteView datagram);

/// The name of a server's game, if `datagram` is its greeting, for a program that has several games to
/// choose from. The name is no secret, and is the server's own choice, so escape it for a terminal. Throws
/// `Error` if the server speaks another protocol.
std::optional<std::string> announced_game(ByteView datagram);

/// Why a server of that version cannot be joined.
Ending other_protocol(std::uint32_t version);

}  // namespace lockstep::net
