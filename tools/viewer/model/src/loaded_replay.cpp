#include "loaded_replay.hpp"

#include <algorithm>

#include <lockstep/replay/note.hpp>
#include <lockstep/replay/player.hpp>

namespace lockstep::viewer::detail {

LoadedReplay::LoadedReplay(Source from, std::size_t keyframe_budget_bytes)
    : source(std::move(from)), keyframes(keyframe_budget_bytes) {
    const Replay& replay = source.replay;
    if (source.game) {
        const GameInfo& game = source.game->info;
        const Player player(replay, source.game->aside());
        abilities = player.simulation().abilities();
        if (abilities.fields) types = player.simulation().schema().types;
        recording.emplace(replay, game, player.simulation());
        timeline.changes = changes_since(replay.header(), game, recording->schema_changes());
    } else if (!replay.has_scenes()) {
        throw NotedError(Error({replay.path().string()},
                               "it stores no scenes, so it needs the game '" + replay.header().game + "'"),
                         {NoteKind::game_needed});
    }
    if (!source.game) types = replay.header().schema.value_or(Schema()).types;
    timeline.markers = replay.markers();
    timeline.surveyed_to = first();
}

Tick LoadedReplay::clamp(Tick tick) const { return std::clamp(tick, first(), last()); }

bool LoadedReplay::verified(Tick tick) const {
    return tick > first() && tick <= timeline.surveyed_to && (!diverged_at || tick < *diverged_at);
}

bool LoadedReplay::reproduced(Tick tick) const {
    if (recording && recording->needs_states()) return false;
    return verified(tick) || (tick > first() && !skipped_ticks && !timeline.mismatches.first());
}

void LoadedReplay::note_mismatch(Tick tick, bool restored) {
    timeline.mismatches.add(tick);
    if (!restored || !abilities.restore) return;
    suspect_ = std::min(tick, suspect_.value_or(tick));
    judge_keyframes();
}

void LoadedReplay::note_obstacle(Tick tick, const std::string& obstacle) {
    if (timeline.not_compared_from && *timeline.not_compared_from <= tick) return;
    timeline.not_compared_from = tick;
    timeline.obstacle = obstacle;
}

void LoadedReplay::note_survey(Tick tick, bool matches) {
    timeline.surveyed_to = tick;
    if (!matches && !diverged_at) {
        diverged_at = tick;
        // Later ones may stem from the file's keyframes, which this game does not reach.
        keyframes.drop_from(tick);
    }
    judge_keyframes();
}

/// A mismatch that only a restored run has is the fault of restoring, and not of the recording.
void LoadedReplay::judge_keyframes() {
    if (!suspect_ || !verified(*suspect_)) return;
    stop_restoring("play from a keyframe differs at tick " + std::to_string(*suspect_) +
                   "; a member of the state is probably missing from its field list");
    suspect_.reset();
    timeline.mismatches = {};
    if (diverged_at) timeline.mismatches.add(*diverged_at);
}

void LoadedReplay::stop_restoring(const std::string& reason) {
    abilities.restore = false;
    keyframes.drop_from(0);
    if (timeline.failure.empty()) timeline.failure = "seeking is slow, because " + reason;
}

void LoadedReplay::fail(Tick tick, const std::string& cause) {
    timeline.failure = "play failed at tick " + std::to_string(tick) + ": " + cause;
    dead = last() == first();
    if (!dead) timeline.failed_at = std::clamp(tick, first(), last() - 1);
}

}  // namespace lockstep::viewer::detail
