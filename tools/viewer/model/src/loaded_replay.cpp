#include "loaded_replay.hpp"

#include <algorithm>

#include <lockstep/replay/note.hpp>
#include <lockstep/replay/player.hpp>

namespace lockstep::viewer::detail {

LoadedReplay::LoadedReplay(Source from, std::size_t keyframe_budget_bytes)
    : source(std::move(from)),
      input(source.replay, source.game ? std::optional(source.game->info) : std::nullopt),
      keyframes(first(), keyframe_budget_bytes) {
    const Replay& replay = source.replay;
    if (source.game) {
        const GameInfo& game = source.game->info;
        const Player player(replay, source.game->aside());
        abilities = player.simulation().abilities();
        if (abilities.fields) types = player.simulation().schema().types;
        constants = player.simulation().constants();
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
    if ((recording && recording->needs_states()) || !is_recorded(tick)) return false;
    return verified(tick) || (tick > first() && !skipped_ticks && !timeline.mismatches.first());
}

void LoadedReplay::note_mismatch(Tick tick, bool restored) {
    timeline.mismatches.add(tick);
    if (!restored || !abilities.restore) return;
    suspect_ = std::min(tick, suspect_.value_or(tick));
    judge_keyframes();
}

void LoadedReplay::note_edit(Tick tick) {
    edits.push_back(tick);
    keyframes.drop_from(tick + 1);
    seen_hashes_.resize(
        tick < seen_from_ ? 0 : std::min<std::size_t>(seen_hashes_.size(), tick + 1 - seen_from_));
    timeline.mismatches.drop_after(tick);
    timeline.surveyed_to = std::min(timeline.surveyed_to, tick);
    for (std::optional<Tick>* found : {&diverged_at, &suspect_, &timeline.not_compared_from}) {
        if (*found > tick) found->reset();
    }
    if (timeline.failed_at >= tick) {
        timeline.failed_at.reset();
        timeline.failure = lesser_failure_;
    }
}

void LoadedReplay::note_edited_hash(Tick tick, Hash hash, bool restored) {
    if (seen_hashes_.empty()) seen_from_ = tick;
    if (tick < seen_from_)
        seen_hashes_.insert(seen_hashes_.begin(), std::exchange(seen_from_, tick) - tick, SeenHash());
    seen_hashes_.resize(std::max<std::size_t>(seen_hashes_.size(), tick + 1 - seen_from_));
    SeenHash& earlier = seen_hashes_[tick - seen_from_];
    if (earlier.seen && earlier.hash != hash) {
        earlier.restored || restored ? blame_keyframes(tick) : timeline.mismatches.add(tick);
    }
    if (!earlier.seen || !restored) earlier = {hash, true, restored};
}

void LoadedReplay::note_obstacle(Tick tick, const std::string& obstacle) {
    if (timeline.not_compared_from && *timeline.not_compared_from <= tick) return;
    timeline.not_compared_from = tick;
    timeline.obstacle = obstacle;
}

void LoadedReplay::note_survey(Tick tick, bool matches) {
    timeline.surveyed_to = std::max(timeline.surveyed_to, tick);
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
    blame_keyframes(*suspect_);
    suspect_.reset();
    timeline.mismatches = {};
    if (diverged_at) timeline.mismatches.add(*diverged_at);
}

void LoadedReplay::blame_keyframes(Tick tick) {
    stop_restoring("play from a keyframe differs at tick " + std::to_string(tick) +
                   "; a member of the state is probably missing from its field list");
}

void LoadedReplay::stop_restoring(const std::string& reason) {
    abilities.restore = false;
    keyframes.drop_from(0);
    if (lesser_failure_.empty()) lesser_failure_ = "seeking is slow, because " + reason;
    if (timeline.failure.empty()) timeline.failure = lesser_failure_;
}

void LoadedReplay::fail(Tick tick, const std::string& cause) {
    timeline.failure = "play failed at tick " + std::to_string(tick) + ": " + cause;
    dead = last() == first();
    if (!dead) timeline.failed_at = std::clamp(tick, first(), last() - 1);
}

}  // namespace lockstep::viewer::detail
