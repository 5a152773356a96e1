#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <lockstep/sim/base/types.hpp>

namespace lockstep::cli {

/// `text` with whatever could steer a terminal, break a line or reorder it written as `\uXXXX`, and bytes
/// that are not UTF-8 as `\xXX`.
std::string printable(std::string_view text);

/// 16 hexadecimal digits.
std::string hash_text(Hash hash);

/// How far into a match `ticks` are, such as "2:05.40" or "1:00:00.00".
std::string time_text(Tick ticks, std::uint32_t tick_rate);

/// Such as "tick 1881 (2:05.40)".
std::string tick_text(Tick tick, std::uint32_t tick_rate);

/// Such as "1 tick" or "2 ticks".
std::string count_text(std::uint64_t count, std::string_view noun);

/// `items` with commas between them.
std::string list_text(const std::vector<std::string>& items);

}  // namespace lockstep::cli
