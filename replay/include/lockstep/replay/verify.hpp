#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <lockstep/replay/player.hpp>
#include <lockstep/replay/replay.hpp>

namespace lockstep {

struct HashDifference {
    Tick tick = 0;
    Hash recorded = 0;
    Hash actual = 0;
    /// The keyframe of this tick disagrees with the hashes, and `actual` is the keyframe's hash.
    bool keyframe = false;
    /// Set if the field lists have changed so that this tick cannot be compared, and play may yet be the
    /// same: such as "state.gold is gone".
    std::string obstacle;
};

/// An exception from the game, or the end of its process.
struct GameFailure {
    /// The tick whose input was running, or whose state it had if no step was.
    Tick tick = 0;
    /// Gives the tick and the game's own words.
    std::string message;
    /// Whether a signal ended its process.
    bool crashed = false;
    bool in_step = true;

    static GameFailure of(const StepError& error) {
        return {error.tick(), error.what(), is_crash(error), error.in_step()};
    }
};

struct BrokenInvariant {
    Tick tick = 0;
    Violation violation;
};

/// Such as "invariant health in range is broken by #12: negative health".
std::string to_text(const Violation& violation);

struct Verification {
    /// The steps up to the last hash that was compared, one that differed included.
    std::uint32_t ticks = 0;
    /// How many of those steps led to a stored hash or state. It is less than `ticks` if hashes are sparse.
    std::uint32_t compared = 0;
    std::optional<HashDifference> first_difference;
    std::optional<GameFailure> failure;
    /// The first, if `VerifyOptions::invariants` asked.
    std::optional<BrokenInvariant> broken_invariant;
    /// The game's, if it is not the replay's. The same ticks are then another match.
    std::optional<std::uint32_t> changed_tick_rate;
    /// How the game's field lists differ from those of the recording.
    std::vector<std::string> schema_changes;
    /// Whether a hash was reproduced only by encoding the state through the replay's field lists.
    bool reencoded = false;
    /// How many parts passed side by side; 1 if the verdict is that of one run from the start.
    std::uint32_t segments = 1;

    /// A replay with no steps does not pass.
    bool ok() const {
        return ticks > 0 && !first_difference && !failure && !broken_invariant && !changed_tick_rate;
    }
};

/// Where a debugger should stop.
struct BreakPoint {
    /// The tick whose state the step produces.
    Tick tick = 0;
    /// The system to stop before. `step` is the start of the step.
    std::string system = "step";
};

struct VerifyOptions {
    /// In ticks, on the calling thread.
    Progress progress;
    /// The game raises SIGTRAP here. It is an `Error` if the replay lacks that step, or the step that system.
    std::optional<BreakPoint> break_point;
    /// How many segments run at once, each on a thread with a match of its own, so matches must share no
    /// globals. It changes no verdict.
    std::uint32_t jobs = 1;
    /// Checks the stretches between keyframes apart, each from its keyframe. That resets whatever the game
    /// neither saves nor hashes, so a fault there is missed if it takes longer than a segment to show. If a
    /// segment fails, one run from the start gives the verdict.
    bool segments = false;
    /// Also asks for the game's invariants on every tick, and goes on to the end after a difference.
    bool invariants = false;
};

/// Re-simulates `replay` up to the first difference, checking every hash and keyframe, then runs any pending
/// input. Throws `Error` if that cannot be done, as `Player` does.
Verification verify(const Replay& replay, const Game& game, const VerifyOptions& options = {});

}  // namespace lockstep
