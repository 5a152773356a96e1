#pragma once

#include <optional>
#include <string>
#include <vector>

#include <lockstep/replay/divergence.hpp>
#include <lockstep/replay/note.hpp>
#include <lockstep/replay/replay.hpp>

namespace lockstep {

enum class Cause {
    setup,
    input,
    /// A desync, or a side that failed.
    simulation,
    /// Two builds agree with each other, and neither reproduces the recording.
    recording,
};

/// What is known of one of the two sides, A or B.
struct BisectSide {
    /// Which of the given games ran for this side, counting from 0.
    std::optional<std::size_t> game;
    /// The first tick on which that game gave another hash than on its own earlier run.
    std::optional<Tick> unrepeatable_at;
    /// The first tick on which it gave another hash than the recording.
    std::optional<Tick> leaves_recording_at;
};

/// The first difference between two sides. If the cause is the input, the tick is that of the input; if it is
/// the setup, the first common tick. For both, the fields hold what differs there.
struct Bisection : Divergence {
    /// Nothing if the sides are the same.
    std::optional<Cause> cause;
    /// The first tick whose hashes differ, whatever the cause.
    std::optional<Tick> hashes_part;
    /// The ticks that both sides have.
    Tick first_tick = 0;
    Tick last_tick = 0;
    /// If the sides are the same: how many of the steps between those were compared.
    std::uint32_t compared = 0;
    BisectSide a;
    BisectSide b;
    std::vector<Note> notes;
};

struct BisectOptions {
    StepOptions step;
    /// In ticks, once for each run through the replay.
    Progress progress;
};

/// Runs the setup and input of `replay` on two builds. Throws `Error` if one cannot play it, or it has no
/// steps. Builds with other field lists are compared by the fields of the recording.
Bisection bisect_builds(const Replay& replay, const Game& a, const Game& b,
                        const BisectOptions& options = {});

/// Compares a recording, which is side A, with what `game` makes of its input. Throws as `bisect_builds`
/// does.
Bisection bisect_recording(const Replay& replay, const Game& game, const BisectOptions& options = {});

/// Compares two recordings. Each of `games` stands in for the recordings that it reproduces, the first being
/// tried first for A and the last for B. Throws `Error` if the two have no ticks to compare.
Bisection bisect_recordings(const Replay& a, const Replay& b, const std::vector<Game>& games = {},
                            const BisectOptions& options = {});

}  // namespace lockstep
