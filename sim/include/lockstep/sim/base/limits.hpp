#pragma once

#include <cstdint>

namespace lockstep::limits {

inline constexpr std::uint32_t players = 64;
inline constexpr std::uint32_t controls = 64;
/// For one player on one tick.
inline constexpr std::uint32_t commands = 64;
inline constexpr std::uint32_t command_bytes = 4096;
inline constexpr std::uint32_t command_types = 1024;
inline constexpr std::uint32_t tick_rate = 1000;
/// How deep types may be nested in a state.
inline constexpr std::uint32_t nesting = 100;
/// Alive at once in one `World`.
inline constexpr std::uint32_t entities = 1U << 24;
/// Registered with one `Rules`.
inline constexpr std::uint32_t elements = 256;
/// The different sets of elements that the entities of one `World` have had.
inline constexpr std::uint32_t tables = 16384;
/// How far from the origin x and y may lie, in metres, so that every difference fits a `Fixed`.
inline constexpr std::int32_t coordinate = 16000;

}  // namespace lockstep::limits
