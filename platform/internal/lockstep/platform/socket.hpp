#pragma once

/// What ENet does not do with its UDP sockets.

#include <chrono>
#include <cstdint>
#include <optional>
#include <span>
#include <system_error>

namespace lockstep::platform {

using SocketId = std::intptr_t;

/// Keeps child processes from inheriting a socket, and so from holding its port.
void keep_from_children(SocketId socket);

/// Why the last call on a socket failed.
std::error_code socket_error();

/// Returns early if one of them has a datagram, or on a signal.
void wait_for_datagram(std::span<const SocketId> sockets, std::chrono::milliseconds most);

/// Makes a socket note which of this machine's addresses each datagram was sent to.
bool note_destinations(SocketId socket);

/// Takes a waiting datagram from such a socket, and returns only that IPv4 address, in network order.
std::optional<std::uint32_t> take_destination(SocketId socket);

}  // namespace lockstep::platform
