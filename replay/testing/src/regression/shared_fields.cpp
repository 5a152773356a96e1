#include <algorithm>

#include <fmt/format.h>

#include "regression/sides.hpp"

namespace lockstep::detail {
namespace {

void note_not_compared(const Replay& replay, Regression& result) {
    const bool stepped = result.tick > replay.first_tick();
    result.ticks = stepped ? result.earliest_tick - 1 - replay.first_tick() : 0;
    result.compared -= stepped ? 1 : 0;
    result.notices.emplace_back(
        "Declare a field that is renamed or removed in GameInfo::former_fields. What the hashes cannot "
        "settle "
        "then needs the build that recorded it, with --against, or a replay made with --states. --update "
        "accepts "
        "the present play unchecked.");
}

}  // namespace

void compare_with_old_states(const RegressionSides& sides, Regression& result) {
    const Replay& replay = sides.replay;
    Evidence old = Evidence::recorded(replay, sides.old);
    BisectRun present({replay, sides.present});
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

void trace_shared_fields(const RegressionSides& sides, Regression& result) {
    BisectRun old({sides.replay, *sides.old});
    BisectRun present({sides.replay, sides.present});
    for (BisectRun* run : {&old, &present}) {
        if (!run->run_to(result.tick - 1, sides.options.progress)) return;
    }
    const StepTrace a = old.trace(sides.options.step.budget_bytes);
    const StepTrace b = present.trace(sides.options.step.budget_bytes);
    // A system that only the new side runs is compared with the old state as it was before it.
    auto in_a = a.systems().begin();
    for (std::size_t i = 0; i < b.systems().size(); ++i) {
        const TracedSystem& system = b.systems()[i];
        const auto match = std::ranges::find(in_a, a.systems().end(), system.name, &TracedSystem::name);
        const bool common = match != a.systems().end();
        if (common) in_a = match;
        const auto index = static_cast<std::size_t>(in_a - a.systems().begin());
        if (!a.has_state(index) || !b.has_state(i)) return;
        const Snapshot was = old.recording().as_recorded(a.state(index));
        FieldDifferences fields =
            compare_states(was, present.recording().as_recorded(b.state(i), &was), sides.options.step.diff);
        if (fields.same()) continue;
        result.step = {system.name, system.place, common, true, std::move(fields), system.name};
        if (common) result.step.draws = compare_draws(*match, system);
        result.fields_tick = result.tick;
        return;
    }
}

}  // namespace lockstep::detail
