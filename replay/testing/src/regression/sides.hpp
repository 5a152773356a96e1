#pragma once

#include <lockstep/replay/regression/compare.hpp>

#include "bisect/evidence.hpp"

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

/// For a changed schema: compares the old side's states with the present ones. That finds the exact tick of a
/// difference, and settles what the hashes alone could not. If it does neither, the verdict stays.
void compare_with_old_states(const RegressionSides& sides, Regression& result);

/// For a difference in shared fields that both sides can run to: names the system and the fields.
void trace_shared_fields(const RegressionSides& sides, Regression& result);

/// Plays the present game to the end, and notes its failure, or how it ends otherwise than the old side.
void compare_endings(const RegressionSides& sides, Regression& result);

}  // namespace lockstep::detail
