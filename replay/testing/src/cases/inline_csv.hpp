#pragma once

#include <string>
#include <vector>

#include <lockstep/sim/input.hpp>

namespace lockstep::detail {

/// The shortest CSV of `inputs`, for a case that also states its players and ticks.
std::string inline_csv(const std::vector<TickInput>& inputs, const std::vector<Control>& controls);

}  // namespace lockstep::detail
