#pragma once

#include <memory>
#include <optional>
#include <string>

#include <lockstep/replay/recording_check.hpp>
#include <lockstep/viewer/playback.hpp>

#include "keyframes.hpp"

namespace lockstep::viewer::detail {

/// What all runs through one side's replay share.
struct LoadedReplay {
    LoadedReplay(Source from, std::size_t keyframe_budget_bytes);

    Tick first() const { return source.replay.first_tick(); }
    /// The last tick that can be shown.
    Tick last() const { return timeline.failed_at.value_or(source.replay.last_tick()); }
    Tick clamp(Tick tick) const;

    /// Whether the background pass has reached `tick` with no mismatch.
    bool verified(Tick tick) const;
    /// Whether the game has given the recorded hashes up to `tick`, which some run has reached. The
    /// background pass may lag far behind in a heavy game.
    bool reproduced(Tick tick) const;
    void note_mismatch(Tick tick, bool restored);
    void note_obstacle(Tick tick, const std::string& obstacle);
    /// The background pass has reached `tick`.
    void note_survey(Tick tick, bool matches);
    /// Seeks simulate from the start from now on.
    void stop_restoring(const std::string& reason);
    /// Ends the side at `tick` or earlier. Each failure shortens it, so that none repeats for ever.
    void fail(Tick tick, const std::string& cause);

    Source source;
    Abilities abilities;
    /// Nothing without a game.
    std::optional<RecordingCheck> recording;
    /// The field lists behind this side's own hashes.
    std::vector<Type> types;
    Keyframes keyframes;
    Timeline timeline;
    /// Not even the first tick can be shown.
    bool dead = false;
    /// Whether a run has skipped ticks by a keyframe of the file.
    bool skipped_ticks = false;
    /// The first mismatch of the background pass, which never restores.
    std::optional<Tick> diverged_at;

private:
    void judge_keyframes();

    /// The first mismatch of a run that began at a keyframe.
    std::optional<Tick> suspect_;
};

}  // namespace lockstep::viewer::detail
