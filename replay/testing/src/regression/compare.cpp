#include <array>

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
    bool lists_recorded_fields = true;
};

/// `game` on the replay's own content, if it reproduces the hashes up to `needed`. Otherwise adds a notice.
std::optional<StandIn> try_stand_in(const Replay& replay, const Game& game, OldSide side, Tick needed,
                                    const Progress& progress, Regression& result) {
    const bool against = side == OldSide::against;
    try {
        Game old = adapted_game(replay, game, replay.header().setup.content);
        const Verification run = verify(replay, old, {.progress = progress});
        std::optional<Tick> leaves;
        if (run.failure && run.failure->tick < replay.last_tick()) leaves = run.failure->tick + 1;
        if (run.first_difference) leaves = run.first_difference->tick;
        if (leaves) {
            result.notices.push_back(
                {.kind = against ? NoteKind::old_build_differs : NoteKind::own_content_differs,
                 .tick = *leaves});
        }
        if (!leaves || *leaves > needed)
            return StandIn{std::move(old), side, !leaves, run.schema_changes.empty()};
    } catch (const Error& error) {
        result.notices.push_back(
            {.kind = against ? NoteKind::old_build_unusable : NoteKind::own_content_unusable,
             .detail = error.what()});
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

void note_not_compared(const Replay& replay, Regression& result) {
    const bool stepped = result.tick > replay.first_tick();
    result.ticks = stepped ? result.earliest_tick - 1 - replay.first_tick() : 0;
    result.compared -= stepped ? 1 : 0;
    result.notices.push_back({NoteKind::fields_not_compared});
}

/// For a changed schema: compares the old side's states with the present ones. That finds the exact tick of a
/// difference, and settles what the hashes alone could not. If it does neither, the verdict stays.
void compare_with_old_states(const RegressionSides& sides, Regression& result) {
    const Replay& replay = sides.replay;
    Evidence old = Evidence::recorded(replay, sides.old);
    ComparedRun present(replay, sides.present);
    const bool undecided = result.verdict == RegressionVerdict::not_compared;
    const Tick last = undecided ? replay.last_tick() : result.tick;
    Tick unchecked = result.earliest_tick;
    bool complete = old.has_every_state();
    for (auto tick = old.next_tick(unchecked); tick && *tick <= last; tick = old.next_tick(*tick + 1)) {
        if (sides.options.progress) sides.options.progress(*tick - replay.first_tick(), replay.ticks());
        const std::optional<Snapshot> was = old.at(*tick, {});
        present.run_to(*tick, old.has_every_state() ? Progress() : sides.options.progress);
        const std::optional<Snapshot> is = present.state();
        if (!was || !is) {
            complete = false;
            break;
        }
        const TickCheck found = present.recording().check(*is, *was);
        // Where a field is missing, the others can still show that play differs, but never that it does not.
        if (found.result == TickCheck::Result::differs ||
            (!found.same() && !diff(was->fields(), is->fields(), sides.options.step.diff).same())) {
            result.verdict = RegressionVerdict::differs;
            result.tick = *tick;
            result.earliest_tick = unchecked;
            result.ticks = *tick - replay.first_tick();
            result.compared_ticks.clear();
            return;
        }
        complete = complete && found.same();
        if (!old.has_every_state()) result.compared_ticks.push_back(*tick);
        unchecked = *tick + 1;
    }
    if (!undecided) return;
    if (!complete || replay.ticks() == 0) return note_not_compared(replay, result);
    result.verdict = RegressionVerdict::same_play;
    result.obstacle.clear();
    result.ticks = replay.ticks();
    result.compared = replay.hashes_after(replay.first_tick());
}

void explain_by_running(const RegressionSides& sides, Regression& result) {
    SearchResult search =
        find_divergence(replay_starter(sides.replay, *sides.old), replay_starter(sides.replay, sides.present),
                        {.first = sides.replay.first_tick(),
                         .last = result.tick,
                         .step = sides.options.step,
                         .progress = sides.options.progress});
    if (!search.divergence || search.a.unrepeatable_at || search.b.unrepeatable_at)
        result.notices.push_back({NoteKind::some_build_unrepeatable});
    if (search.divergence) static_cast<Divergence&>(result) = std::move(*search.divergence);
}

/// For a changed schema, where `compare_with_old_states` has found the tick: only the step is left to trace.
void explain_by_recorded_fields(const RegressionSides& sides, Regression& result) {
    ComparedRun old(sides.replay, *sides.old);
    ComparedRun present(sides.replay, sides.present);
    const Progress& progress = sides.options.progress;
    if (!old.run_to(result.tick - 1, progress) || !present.run_to(result.tick - 1, progress)) return;
    std::optional<StepDifference> step =
        trace_step(old, present, CompareBy::recorded_fields, sides.options.step);
    if (!step || !step->fields) return;
    result.step = std::move(*step);
    result.fields_tick = result.tick;
}

void explain_by_states(const RegressionSides& sides, Regression& result) {
    const Replay& replay = sides.replay;
    Evidence old = Evidence::recorded(replay, sides.old);
    Evidence present = Evidence::simulated(replay, sides.present);
    if (result.earliest_tick < result.tick && replay.has_states() && result.obstacle.empty())
        search_states(old, present, result.earliest_tick, result.tick, sides.options.progress, result);
    explain_from_states(old, present, replay.first_tick(), replay.last_tick(), sides.options, result);
    if (!result.fields_tick && sides.old == nullptr) result.old_side = OldSide::hashes;
    if (result.fields_tick != result.tick || result.earliest_tick < result.tick)
        result.notices.push_back({NoteKind::old_build_needed});
}

void explain_difference(const RegressionSides& sides, Regression& result) {
    if (sides.old != nullptr && result.schema_changes.empty()) {
        explain_by_running(sides, result);
    } else {
        if (sides.old != nullptr && result.tick > sides.replay.first_tick())
            explain_by_recorded_fields(sides, result);
        if (!result.step.fields) explain_by_states(sides, result);
    }
    if (result.fields_tick == result.tick && result.step.fields && result.step.fields->same())
        result.notices.push_back({NoteKind::unlisted_state});
}

/// Runs to the failure again, to learn in which system it happens.
void name_failing_system(const RegressionSides& sides, Tick tick, Regression& result) {
    try {
        ComparedRun run(sides.replay, sides.present);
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
    if (result.verdict == RegressionVerdict::differs) {
        note_retargeted_commands(sides, result);
        explain_difference(sides, result);
    }
    compare_endings(sides, result);
}

/// For a replay that has passed on sparse hashes: the old build supplies the ticks between them, where a
/// difference may come and go.
void compare_between_hashes(const RegressionSides& sides, const Game& against, Regression& result) {
    const Replay& replay = sides.replay;
    const std::optional<StandIn> old =
        try_stand_in(replay, against, OldSide::against, replay.last_tick(), sides.options.progress, result);
    if (!old)
        throw NotedError(Error("the ticks between its hashes were not compared"), result.notices.back());
    const bool alike = old->lists_recorded_fields && result.schema_changes.empty();
    SearchResult search =
        find_divergence(replay_starter(replay, old->game), replay_starter(replay, sides.present),
                        {.first = replay.first_tick(),
                         .last = replay.last_tick(),
                         .by = alike ? CompareBy::hashes : CompareBy::recorded_fields,
                         .step = sides.options.step,
                         .progress = sides.options.progress});
    result.old_side = OldSide::against;
    if (search.divergence) {
        static_cast<Divergence&>(result) = std::move(*search.divergence);
        result.verdict = RegressionVerdict::differs;
        result.ticks = result.tick - replay.first_tick();
    }
    result.compared = result.ticks;
}

/// What fails a replay whatever its hashes say.
void judge_beside_hashes(const RegressionSides& sides, Regression& result) {
    if (result.verdict == RegressionVerdict::differs) return;
    if (result.failure || result.broken_invariant) {
        result.verdict = RegressionVerdict::failed;
        result.notices.clear();
        if (result.failure && result.failure->in_step)
            name_failing_system(sides, result.failure->tick, result);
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
            result.notices.push_back({NoteKind::keyframe_disagrees});
        } else {
            detail::explain_hashes(sides, present, options, result);
        }
    } else if (run.ticks > 0) {
        result.verdict = run.reencoded ? RegressionVerdict::same_play : RegressionVerdict::same;
    }
    detail::judge_beside_hashes(sides, result);
    if (result.ok() && result.compared < result.ticks && options.against)
        detail::compare_between_hashes(sides, *options.against, result);
    if (result.ok() || result.verdict == RegressionVerdict::not_compared) result.revisions.clear();
    if (result.verdict == RegressionVerdict::same_play) result.notices.push_back({NoteKind::hashes_outdated});
    return result;
}

}  // namespace lockstep
