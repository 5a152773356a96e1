#pragma once

/// The meaning of one cell, given as `plain_cell` makes it. A fault is thrown as an `Error` whose message
/// continues a sentence about the cell: "is not a number".

#include <cstdint>
#include <string_view>
#include <vector>

#include <lockstep/replay/command_text.hpp>
#include <lockstep/sim/base/types.hpp>
#include <lockstep/sim/input/control.hpp>

namespace lockstep::detail {

/// A whole number in the range of `column`. `decimal_mark` is the one that the file most likely uses.
std::int32_t parse_csv_number(std::string_view cell, const Control& column, char decimal_mark);

/// A `TagFinder` for commands that are only checked or passed over: every tag names one entity, which is
/// none.
inline std::vector<Entity> any_tag(std::string_view /*tag*/) { return std::vector<Entity>(1); }

/// Commands between spaces, checked but for their tags.
std::vector<Term> parse_csv_commands(std::string_view cell, const CommandTypes& types);

}  // namespace lockstep::detail
