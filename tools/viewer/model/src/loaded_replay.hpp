#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <lockstep/replay/recording_check.hpp>
#include <lockstep/viewer/playback.hpp>

#include "keyframes.hpp"

namespace lockstep::viewer::detail {

/// What all runs through one side's replay share.
struct LoadedReplay {
    LoadedReplay(Source from, std::size_t keyframe_budget_bytes);

    Tick first() const { return source.replay.first_tick(); }
    /// The last tick that can be shown.
    Tick last() const { return timeline.failed_at.value_or(input.last_tick()); }
    Tick clamp(Tick tick) const;
    /// Whether the input that leads to `tick` is the replay's own.
    bool is_recorded(Tick tick) const { return tick <= input.edited_from().value_or(tick); }

    /// Whether the background pass has reached `tick` with no mismatch.
    bool verified(Tick tick) const;
    /// Whether the game has given the recorded hashes up to `tick`, which some run has reached. The
    /// background pass may lag far behind in a heavy game.
    bool reproduced(Tick tick) const;
    void note_mismatch(Tick tick, bool restored);
    /// The input of `tick`, and perhaps later input, has changed.
    void note_edit(Tick tick);
    /// Past an edit no hash is recorded, so the runs check each other. The background pass, which never
    /// restores, has the last word.
    void note_edited_hash(Tick tick, Hash hash, bool restored);
    void note_obstacle(Tick tick, const std::string& obstacle);
    /// The background pass has reached `tick`.
    void note_survey(Tick tick, bool matches);
    /// Seeks simulate from the start from now on.
    void stop_restoring(const std::string& reason);
    /// Ends the side at `tick` or earlier. Each failure shortens it, so that none repeats for ever.
    void fail(Tick tick, const std::string& cause);

    Source source;
    InputTrack input;
    /// The tick of each edit so far. A run is void if it is past one that was made after its last move.
    std::vector<Tick> edits;
    /// Empty if the game names none.
    Snapshot constants;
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
    struct SeenHash {
        Hash hash = 0;
        bool seen = false;
        bool restored = false;
    };

    void judge_keyframes();
    void blame_keyframes(Tick tick);

    /// By tick from `seen_from_`, for those past an edit.
    std::vector<SeenHash> seen_hashes_;
    Tick seen_from_ = 0;
    /// What `Timeline::failure` said before the game failed.
    std::string lesser_failure_;

    /// The first mismatch of a run that began at a keyframe.
    std::optional<Tick> suspect_;
};

}  // namespace lockstep::viewer::detail
