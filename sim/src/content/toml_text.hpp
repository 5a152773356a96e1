#pragma once

#include <cstddef>
#include <string_view>

#include <lockstep/sim/content/node.hpp>

namespace lockstep::loading {

std::string_view without_bom(std::string_view text);

/// The place of the byte at `offset` in the text that begins at `start`.
Place place_in(Place start, std::string_view text, std::size_t offset);

/// Throws `Error` for what the TOML parser would describe badly or not survive: text that is not UTF-8, and
/// keys of so many parts that they would exhaust the stack.
void check_toml_text(Place start, std::string_view text);

}  // namespace lockstep::loading
