#pragma once

#include <lockstep/replay/header.hpp>

namespace lockstep::detail {

/// Throws `Error` if the game has another name or other controls than the replay.
void check_same_game(const ReplayHeader& header, const GameInfo& game);

}  // namespace lockstep::detail
