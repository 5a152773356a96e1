#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <lockstep/replay/replay.hpp>

namespace lockstep {

struct HashDifference {
    Tick tick = 0;
    Hash recorded = 0;
    Hash actual = 0;
    /// The keyframe of this tick disagrees with the hashes, and `actual` is the keyframe's hash.
    bool keyframe = false;
};

/// An exception from the game, or the end of its process.
struct GameFailure {
    /// The tick whose input was running.
    Tick tick = 0;
    /// Gives the tick and the game's own words.
    std::string message;
};

struct Verification {
    /// The steps up to the last hash that was compared, one that differed included.
    std::uint32_t ticks = 0;
    std::optional<HashDifference> first_difference;
    std::optional<GameFailure> failure;
    /// How the game's field lists differ from those of the recording, which alone can change every hash.
    std::vector<std::string> schema_changes;
    /// How many parts passed side by side; 1 if the verdict is that of one run from the start.
    std::uint32_t segments = 1;

    /// A replay with no steps does not pass.
    bool ok() const { return ticks > 0 && !first_difference && !failure; }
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
    /// Above 1, this many threads each run a match of their own from a keyframe to a later one, so matches
    /// must share no globals. Whatever they find, one run from the start gives the verdict. They can miss a
    /// fault in state that is neither saved nor hashed, if it takes longer than a segment to show.
    std::uint32_t jobs = 1;
};

/// Re-simulates `replay` up to the first difference, checking every hash and keyframe, then runs any pending
/// input. Throws `Error` if that cannot be done, as `Player` does.
Verification verify(const Replay& replay, const Game& game, const VerifyOptions& options = {});

}  // namespace lockstep
