#pragma once

#include <cstddef>
#include <cstdint>

namespace lockstep::net::limits {

inline constexpr std::uint32_t players = 32;
inline constexpr std::uint32_t spectators = 256;
/// Connections that have not finished the handshake. One more pushes out the oldest.
inline constexpr std::uint32_t handshakes = 64;
/// The handshakes that a server answers in a second, each of which is one guess of its password.
inline constexpr std::uint32_t handshakes_a_second = 100;
inline constexpr std::size_t datagram_bytes = 1200;
inline constexpr std::size_t name_bytes = 64;
/// One player's input for one tick, as sent, commands included.
inline constexpr std::size_t input_bytes = 8192;
/// One player's commands that have missed the deadline, and wait for a tick.
inline constexpr std::size_t late_command_bytes = 1U << 20;
/// Input for a tick further ahead than this drops its sender.
inline constexpr std::uint32_t lead_seconds = 5;
/// The most ticks that prediction runs ahead of the decided one.
inline constexpr std::uint32_t predicted_ticks = 64;
/// The longest input delay that can be asked for. Below 15 Hz, a client keeps at most two seconds of it.
inline constexpr std::uint32_t input_delay_ticks = 30;
/// A handshake, which lists the files of the content.
inline constexpr std::size_t handshake_bytes = 256U << 10;
/// One snapshot, scene or setup, as sent.
inline constexpr std::size_t state_bytes = 256U << 20;
/// The longest timeout, which keeps the 16-bit time stamps in packets unambiguous.
inline constexpr std::uint32_t timeout_seconds = 30;

}  // namespace lockstep::net::limits
