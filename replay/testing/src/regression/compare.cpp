#include <array>

#include <fmt/format.h>

#include "bisect/causes.hpp"
#include "regression/adapted_game.hpp"
#include "regression/sides.hpp"

namespace lockstep {
namespace detail {
namespace {

/// A game that stands in for the recording.
struct StandIn {
    Game game;
    OldSide side;
    bool reaches_end = false;
};

/// `game` on the replay's own content, if it reproduces the hashes up to `needed`. Otherwise adds a notice.
std::optional<StandIn> try_stand_in(const Replay& replay, const Game& game, OldSide side, Tick needed,
                                    const Progress& progress, Regression& result) {
    const char* name =
        side == OldSide::against ? "The build of --against" : "On the replay's own content, the present code";
    try {
        Game old = adapted_game(replay, game, replay.header().setup.content);
        const Verification run = verify(replay, old, {.progress = progress});
        std::optional<Tick> leaves;
        if (run.failure && run.failure->tick < replay.last_tick()) leaves = run.failure->tick + 1;
        if (run.first_difference) leaves = run.first_difference->tick;
        if (leaves)
            result.notices.push_back(
                fmt::format("{} differs from the recording too, from tick {}.", name, *leaves));
        if (!leaves || *leaves > needed) return StandIn{std::move(old), side, !leaves};
    } catch (const Error& error) {
        result.notices.push_back(fmt::format("{} did not run: {}.", name, error.what()));
    }
    return std::nullopt;
}

std::optional<StandIn> find_stand_in(const Replay& replay, const Game& present,
                                     const RegressionOptions& options, Regression& result) {
    const Tick needed = result.obstacle.empty() ? result.tick : replay.last_tick();
    std::optional<StandIn> found;
    if (options.against)
        found = try_stand_in(replay, *options.against, OldSide::against, needed, options.progress, result);
    if (!found && !result.content.empty())
        found = try_stand_in(replay, present, OldSide::own_content, needed, options.progress, result);
    return found;
}

OldSide stored_side(const Replay& replay) {
    if (replay.has_states()) return OldSide::states;
    return replay.keyframe_ticks().empty() ? OldSide::hashes : OldSide::keyframes;
}

void take_findings(Bisection found, Regression& result) {
    result.tick = found.tick;
    result.earliest_tick = found.earliest_tick;
    result.step = std::move(found.step);
    result.fields_tick = found.fields_tick;
    result.writers = std::move(found.writers);
}

void explain_by_running(const RegressionSides& sides, Regression& result) {
    Bisection found{.first_tick = sides.replay.first_tick(), .last_tick = result.tick};
    race_builds({sides.replay, *sides.old}, {sides.replay, sides.present}, result.tick, sides.options, found);
    if (!found.cause || found.a.unrepeatable_at || found.b.unrepeatable_at)
        result.notices.emplace_back("Two runs of one build disagree. 'audit' looks for the cause.");
    if (found.cause) take_findings(std::move(found), result);
}

void explain_by_states(const RegressionSides& sides, Regression& result) {
    const Replay& replay = sides.replay;
    Bisection found{.first_tick = replay.first_tick(), .last_tick = replay.last_tick()};
    note_desync(found, result.tick, result.earliest_tick);
    Evidence old = Evidence::recorded(replay, sides.old);
    Evidence present = Evidence::simulated(replay, sides.present);
    if (result.earliest_tick < result.tick && replay.has_states() && result.obstacle.empty())
        search_states(old, present, result.earliest_tick, result.tick, sides.options, found);
    explain_from_states(old, present, sides.options, found);
    if (!found.fields_tick && sides.old == nullptr) result.old_side = OldSide::hashes;
    if (found.fields_tick != found.tick || found.earliest_tick < found.tick) {
        result.notices.emplace_back(
            "To name the first system and field, give the build that recorded it with --against. A replay "
            "that is recorded with --states names the field by itself.");
    }
    take_findings(std::move(found), result);
}

void explain_difference(const RegressionSides& sides, Regression& result) {
    if (sides.old != nullptr && result.schema_changes.empty()) {
        explain_by_running(sides, result);
    } else {
        if (sides.old != nullptr && result.tick > sides.replay.first_tick())
            trace_shared_fields(sides, result);
        if (!result.step.fields) explain_by_states(sides, result);
    }
    if (result.fields_tick == result.tick && result.step.fields && result.step.fields->same()) {
        result.notices.emplace_back(
            "Every listed field is equal, so the hash covers something that is not in a field list.");
    }
}

/// Runs to the failure again, to learn in which system it happens.
void name_failing_system(const RegressionSides& sides, Tick tick, Regression& result) {
    try {
        BisectRun run({sides.replay, sides.present});
        if (!run.run_to(tick, sides.options.progress)) return;
        result.step.failure_b = run.trace(0).failure();
        if (result.step.failure_b) result.step.system = result.step.failure_b->system;
    } catch (const StepError&) {  // NOLINT(bugprone-empty-catch): it fails as it starts, in no system
    }
}

/// The tick after the last stored hash before `tick`.
Tick first_unchecked_tick(const Replay& replay, Tick tick) {
    while (tick > replay.first_tick() && !replay.has_hash(tick - 1)) --tick;
    return tick;
}

void explain_hashes(RegressionSides sides, const Game& present, const RegressionOptions& options,
                    Regression& result) {
    const std::optional<StandIn> old = find_stand_in(sides.replay, present, options, result);
    sides.old = old ? &old->game : nullptr;
    sides.old_reaches_end = old && old->reaches_end;
    result.old_side = old ? old->side : stored_side(sides.replay);
    // Then the present code, with all its parts, reproduces the recording.
    if (result.old_side == OldSide::own_content) result.revisions.clear();
    if (!result.schema_changes.empty()) {
        sides.options.step.diff.shared_fields_only = true;
        sides.options.step.diff.order = false;
        if (!result.obstacle.empty() || old) compare_with_old_states(sides, result);
    }
    if (result.verdict == RegressionVerdict::differs) explain_difference(sides, result);
    compare_endings(sides, result);
}

/// What fails a replay whatever its hashes say.
void judge_beside_hashes(const RegressionSides& sides, Regression& result) {
    if (result.verdict == RegressionVerdict::differs) return;
    if (result.failure || result.broken_invariant) {
        result.verdict = RegressionVerdict::failed;
        result.notices.clear();
        if (result.failure) name_failing_system(sides, result.failure->tick, result);
    } else if (result.old_tick_rate && result.verdict != RegressionVerdict::no_ticks) {
        result.verdict = RegressionVerdict::differs;
        result.tick = result.earliest_tick = sides.replay.first_tick();
    }
}

std::vector<Difference> changed_data(const Setup& old, const Setup& present) {
    std::vector<Difference> list;
    if (present.content != old.content) list = changed_content(old.content, present.content);
    add_text_differences(list, "--set ", old.overrides, present.overrides);
    return list;
}

}  // namespace
}  // namespace detail

std::string to_text(RegressionVerdict verdict) {
    constexpr std::array names{"same",       "same_play", "differs",     "failed",
                               "unfinished", "no_ticks",  "not_compared"};
    return names.at(static_cast<std::size_t>(verdict));
}

std::string to_text(OldSide side) {
    constexpr std::array names{"hashes", "own_content", "against", "states", "keyframes"};
    return names.at(static_cast<std::size_t>(side));
}

Regression check_replay(const Replay& replay, const Game& present, const RegressionOptions& options) {
    if (!replay.complete() && !options.allow_unfinished) return {.verdict = RegressionVerdict::unfinished};
    const ReplayHeader& header = replay.header();
    const ContentFiles& content = options.content.empty() ? present.info.content : options.content;
    const Game game = detail::adapted_game(replay, present, content, options.overrides);
    const Verification run =
        verify(replay, game, {.progress = options.progress, .invariants = options.invariants});

    Regression result;
    result.ticks = run.ticks;
    result.compared = run.compared;
    result.schema_changes = run.schema_changes;
    result.failure = run.failure;
    result.broken_invariant = run.broken_invariant;
    if (run.changed_tick_rate) result.old_tick_rate = header.tick_rate;
    result.revisions = revision_changes(header.revisions, present.info.revisions);
    result.content =
        detail::changed_data(header.setup, detail::present_setup(header.setup, content, options.overrides));
    const detail::RegressionSides sides{
        .replay = replay, .present = game, .options = {options.step, options.progress}};
    if (const std::optional<HashDifference>& difference = run.first_difference) {
        result.obstacle = difference->obstacle;
        result.verdict =
            result.obstacle.empty() ? RegressionVerdict::differs : RegressionVerdict::not_compared;
        result.tick = difference->tick;
        result.earliest_tick = detail::first_unchecked_tick(replay, result.tick);
        if (difference->keyframe) {
            result.notices.emplace_back(
                "The keyframe of that tick, once loaded, does not have the stored hash.");
        } else {
            detail::explain_hashes(sides, present, options, result);
        }
    } else if (run.ticks > 0) {
        result.verdict = run.reencoded ? RegressionVerdict::same_play : RegressionVerdict::same;
    }
    detail::judge_beside_hashes(sides, result);
    if (result.ok() || result.verdict == RegressionVerdict::not_compared) result.revisions.clear();
    if (result.verdict == RegressionVerdict::same_play) {
        result.notices.emplace_back(
            "All that was recorded agrees. --update stores hashes that cover the present fields.");
    }
    return result;
}

}  // namespace lockstep
