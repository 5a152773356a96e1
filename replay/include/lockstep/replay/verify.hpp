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

/// An exception from the game.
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

    /// A replay with no steps does not pass.
    bool ok() const { return ticks > 0 && !first_difference && !failure; }
};

/// Re-simulates `replay` up to the first difference, checking every hash and keyframe, then runs any pending
/// input. Progress is in ticks. Throws `Error` if that cannot be done, as `Player` does.
Verification verify(const Replay& replay, const Game& game, const Progress& progress = {});

}  // namespace lockstep
