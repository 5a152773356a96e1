#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "regression/sides.hpp"

namespace lockstep::detail {
namespace {

using TypePairs = std::set<std::pair<TypeId, TypeId>>;

/// Whether a path leads to a value in both schemas. The tick itself says nothing of play.
bool share_a_value(const Schema& a, TypeId in_a, const Schema& b, TypeId in_b, TypePairs& seen) {
    const std::vector<Member>& of_a = a.types[in_a].members;
    const std::vector<Member>& of_b = b.types[in_b].members;
    if (of_a.empty() || of_b.empty()) return true;
    if (!seen.emplace(in_a, in_b).second) return false;
    return std::ranges::any_of(of_a, [&](const Member& member) {
        const auto other = std::ranges::find(of_b, member.name, &Member::name);
        if (other == of_b.end() || (in_a == a.root() && member.name == "tick")) return false;
        return share_a_value(a, member.type, b, other->type, seen);
    });
}

bool share_a_value(const Schema& a, const Schema& b) {
    TypePairs seen;
    return share_a_value(a, a.root(), b, b.root(), seen);
}

void note_shared_fields_agree(const Replay& replay, Tick last_compared, Regression& result) {
    if (last_compared == replay.first_tick()) {
        result.compared_ticks.clear();
        result.old_side = OldSide::hashes;
        result.notices.emplace_back(
            "The replay stores no states to compare. Give the build that recorded it with --against, or "
            "accept the present play with --update.");
        return;
    }
    result.verdict = RegressionVerdict::same_play;
    result.notices.emplace_back(
        "The field lists have changed, so the hashes differ; the fields that both sides have agree. --update "
        "stores the new hashes.");
    if (last_compared < replay.last_tick()) {
        result.notices.push_back(fmt::format("Play from tick {} to the end, tick {}, was not compared.",
                                             last_compared + 1, replay.last_tick()));
    }
}

}  // namespace

void compare_shared_fields(const RegressionSides& sides, Regression& result) {
    const Replay& replay = sides.replay;
    Evidence old = Evidence::recorded(replay, sides.old);
    BisectRun present({replay, sides.present});
    std::optional<Tick> agreed;
    result.verdict = RegressionVerdict::not_compared;
    result.ticks = 0;
    for (auto tick = old.next_tick(replay.first_tick()); tick && *tick <= replay.last_tick();
         tick = old.next_tick(*tick + 1)) {
        if (sides.options.progress) sides.options.progress(*tick - replay.first_tick(), replay.ticks());
        const std::optional<Snapshot> was = old.at(*tick, {});
        if (!was) continue;
        present.run_to(*tick, old.has_every_state() ? Progress() : sides.options.progress);
        const std::optional<Snapshot> is = present.state();
        if (!is) break;
        if (!agreed && !share_a_value(was->schema, is->schema)) {
            result.notices.emplace_back("The old and the new state have no field in common.");
            return;
        }
        result.ticks = *tick - replay.first_tick();
        if (!old.has_every_state()) result.compared_ticks.push_back(*tick);
        if (!diff(was->fields(), is->fields(), sides.options.step.diff).same()) {
            result.verdict = RegressionVerdict::differs;
            result.tick = *tick;
            result.earliest_tick = agreed ? *agreed + 1 : replay.first_tick();
            return;
        }
        agreed = tick;
    }
    if (present.hash()) note_shared_fields_agree(replay, agreed.value_or(replay.first_tick()), result);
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
        FieldDifferences fields = compare_states(a.state(index), b.state(i), sides.options.step.diff);
        if (fields.same()) continue;
        result.step = {system.name, system.place, common, true, std::move(fields), system.name};
        if (common) result.step.draws = compare_draws(*match, system);
        result.fields_tick = result.tick;
        return;
    }
}

}  // namespace lockstep::detail
