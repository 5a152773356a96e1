#pragma once

/// Times and counts as reports give them.

#include <cstdint>
#include <string>
#include <string_view>

#include <lockstep/sim/base/types.hpp>

namespace lockstep {

/// How far into a match `ticks` are, such as "2:05.40" or "1:00:00.00".
std::string time_text(Tick ticks, std::uint32_t tick_rate);

/// Such as "tick 1881 (2:05.40)".
std::string tick_text(Tick tick, std::uint32_t tick_rate);

/// Such as "1 tick" or "2 ticks".
std::string count_text(std::uint64_t count, std::string_view noun);

}  // namespace lockstep
