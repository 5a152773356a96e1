#pragma once

#include <string>
#include <string_view>

#include <lockstep/sim/base/utf8.hpp>

namespace lockstep::detail {

/// `text` with backslash escapes for quotes, control characters and invalid bytes.
std::string escape_text(std::string_view text);

}  // namespace lockstep::detail
