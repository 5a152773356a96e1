#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <lockstep/replay/wording.hpp>
#include <lockstep/sim/base/types.hpp>

namespace lockstep::cli {

/// 16 hexadecimal digits.
std::string hash_text(Hash hash);

/// `items` with commas between them.
std::string list_text(const std::vector<std::string>& items);

}  // namespace lockstep::cli
