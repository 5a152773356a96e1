#pragma once

#include <string>
#include <vector>

#include <lockstep/sim/game.hpp>

namespace lockstep::detail {

/// The shortest CSV of `inputs`, for a case that also states its players and ticks.
std::string inline_csv(const std::vector<TickInput>& inputs, const GameInfo& game);

}  // namespace lockstep::detail
