#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace lockstep {

/// Tick 0 is the state before any step. The input of tick `t` turns state `t` into state `t + 1`.
using Tick = std::uint32_t;

/// The digest of a whole state.
using Hash = std::uint64_t;

using Bytes = std::vector<std::uint8_t>;
using ByteView = std::span<const std::uint8_t>;

/// Ticks a second, unless a game declares another rate.
inline constexpr std::uint32_t default_tick_rate = 15;

}  // namespace lockstep
