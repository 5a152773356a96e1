#pragma once

#include <lockstep/replay/regression/compare.hpp>

#include "divergence/evidence.hpp"

namespace lockstep::detail {

/// The two sides of a replay whose hashes are not reproduced. Both games are adapted to it.
struct RegressionSides {
    const Replay& replay;
    const Game& present;
    /// Reproduces the recording at least up to the difference; null if there is no such game.
    const Game* old = nullptr;
    bool old_reaches_end = false;
    BisectOptions options;
};

/// Notes the first stored command that names an entity which is another on the present side.
void note_retargeted_commands(const RegressionSides& sides, Regression& result);

/// Plays the present game to the end, and notes its failure, or how it ends otherwise than the old side.
void compare_endings(const RegressionSides& sides, Regression& result);

}  // namespace lockstep::detail
