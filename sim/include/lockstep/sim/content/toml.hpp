#pragma once

#include <string_view>

#include <lockstep/sim/content/node.hpp>

namespace lockstep::loading {

/// Whether the name ends in `.toml`, in any case.
bool is_toml(std::string_view path);

/// The table of a TOML document that begins at `start`. Throws `Error`.
Node read_toml(Place start, std::string_view text);

}  // namespace lockstep::loading
