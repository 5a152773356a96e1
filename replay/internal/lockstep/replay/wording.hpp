#pragma once

/// Names, times and counts as reports give them.

#include <cstdint>
#include <string>
#include <string_view>

#include <lockstep/sim/base/types.hpp>

namespace lockstep {

/// `text` with whatever could steer a terminal, break a line or reorder it written as `\uXXXX`, and bytes
/// that are not UTF-8 as `\xXX`. Names from files and peers should pass through it before they are shown.
std::string printable(std::string_view text);

/// How far into a match `ticks` are, such as "2:05.40" or "1:00:00.00".
std::string time_text(Tick ticks, std::uint32_t tick_rate);

/// Such as "tick 1881 (2:05.40)".
std::string tick_text(Tick tick, std::uint32_t tick_rate);

/// Such as "900 ticks (1:00.00)", followed by ", 30 of them compared" unless all were.
std::string span_text(Tick ticks, Tick compared, std::uint32_t tick_rate);

/// Such as "1 tick" or "2 ticks".
std::string count_text(std::uint64_t count, std::string_view noun);

}  // namespace lockstep
