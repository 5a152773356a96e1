#include "divergence/step_trace.hpp"

#include <algorithm>

#include <lockstep/replay/bisect/step.hpp>
#include <lockstep/replay/player.hpp>
#include <lockstep/sim/fields.hpp>

#include "game_call.hpp"
#include "watch/culprit.hpp"

namespace lockstep {
namespace {

using detail::StepTrace;

/// A moment of the step that both sides pass: the ends of A's system `a` and of B's system `b`.
struct Checkpoint {
    std::size_t a = 0;
    std::size_t b = 0;
};

bool has_every_state(const StepTrace& trace) {
    for (std::size_t i = 0; i < trace.systems().size(); ++i) {
        if (!trace.has_state(i)) return false;
    }
    return true;
}

/// Two builds need not run the same systems. So the two lists are matched by name, in order, and each match
/// is a checkpoint. The first checkpoint at which the sides differ is blamed on its own system, unless one
/// that only one side runs changed the state on the way there.
class StepComparison {
public:
    StepComparison(const StepTrace& a, const StepTrace& b, const detail::StateComparison& by_states)
        : a_(a), b_(b), by_states_(by_states) {
        if (by_states && !(has_every_state(a) && has_every_state(b))) return;
        Checkpoint next;
        for (std::size_t i = 0; i < a.systems().size(); ++i) {
            const auto match =
                std::find_if(b.systems().begin() + static_cast<std::ptrdiff_t>(next.b), b.systems().end(),
                             [&](const TracedSystem& each) { return each.name == in_a(i).name; });
            if (match == b.systems().end()) continue;
            points_.push_back({i, static_cast<std::size_t>(match - b.systems().begin())});
            next = {i + 1, points_.back().b + 1};
        }
        if (a.failure() || b.failure()) return;
        if (next.a != a.systems().size() || next.b != b.systems().size())
            points_.push_back({a.systems().size() - 1, b.systems().size() - 1});
    }

    std::optional<StepDifference> run(const DiffOptions& options) const {
        Checkpoint start;
        for (std::size_t i = 0; i < points_.size(); ++i) {
            if (std::optional<StepDifference> found = blame(start, points_[i])) {
                found->span_a.first = static_cast<std::uint32_t>(start.a);
                found->span_b.first = static_cast<std::uint32_t>(start.b);
                add_fields(*found, i, options);
                return found;
            }
            start = {points_[i].a + 1, points_[i].b + 1};
        }
        if (!a_.failure() && !b_.failure()) return std::nullopt;
        const bool a_first = !b_.failure() || (a_.failure() && a_.systems().size() <= b_.systems().size());
        StepDifference failed{.system = (a_first ? a_ : b_).failure()->system};
        for (const TracedSystem& system : (a_first ? b_ : a_).systems()) {
            if (system.name == failed.system) failed.place = system.place;
        }
        return failed;
    }

private:
    const TracedSystem& in_a(std::size_t index) const { return a_.systems()[index]; }
    const TracedSystem& in_b(std::size_t index) const { return b_.systems()[index]; }
    bool differs(Checkpoint point) const {
        if (by_states_) return !by_states_(a_.state(point.a), b_.state(point.b)).same();
        return in_a(point.a).hash != in_b(point.b).hash;
    }

    /// The first system of `side`, from `start` and before `end`, that changed the state.
    const TracedSystem* first_active(const StepTrace& side, Checkpoint start, std::size_t end) const {
        const bool is_a = &side == &a_;
        const Checkpoint from{std::max<std::size_t>(start.a, 1), std::max<std::size_t>(start.b, 1)};
        for (std::size_t i = is_a ? from.a : from.b; i < end; ++i) {
            if (side.systems()[i].hash == side.systems()[i - 1].hash) continue;
            // A change to a field that the other side lacks is no difference.
            if (!by_states_ || differs(is_a ? Checkpoint{i, from.b - 1} : Checkpoint{from.a - 1, i}))
                return &side.systems()[i];
        }
        return nullptr;
    }

    /// Judges the systems from `start` to `point`. Only the last can be common to both sides.
    std::optional<StepDifference> blame(Checkpoint start, Checkpoint point) const {
        const TracedSystem& a = in_a(point.a);
        const TracedSystem& b = in_b(point.b);
        const bool common = a.name == b.name;
        // Other draws alone may only feed a field that the other side lacks.
        if (by_states_ && !differs(point)) return std::nullopt;
        const bool same_before =
            common && (point.a == 0 || point.b == 0 || !differs({point.a - 1, point.b - 1}));
        if (differs(point) && !same_before) {
            const std::size_t past = common ? 0 : 1;
            if (const TracedSystem* own = first_active(b_, start, point.b + past))
                return StepDifference{own->name, own->place, false, true, {}, {}, compare_draws({}, *own)};
            if (const TracedSystem* own = first_active(a_, start, point.a + past))
                return StepDifference{own->name, own->place, true, false, {}, {}, compare_draws(*own, {})};
        }
        std::vector<DrawDifference> draws;
        if (common) draws = compare_draws(a, b);
        if (!differs(point) &&
            std::none_of(draws.begin(), draws.end(), std::mem_fn(&DrawDifference::changes_numbers)))
            return std::nullopt;
        return StepDifference{.system = b.name, .place = b.place, .draws = std::move(draws)};
    }

    void add_fields(StepDifference& found, std::size_t first_point, const DiffOptions& options) const {
        for (std::size_t i = first_point; i < points_.size(); ++i) {
            const Checkpoint point = points_[i];
            if (!a_.has_state(point.a) || !b_.has_state(point.b)) continue;
            if (!differs(point) && i + 1 < points_.size()) continue;
            found.fields = by_states_ ? by_states_(a_.state(point.a), b_.state(point.b))
                                      : compare_states(a_.state(point.a), b_.state(point.b), options);
            found.span_a.end = static_cast<std::uint32_t>(point.a + 1);
            found.span_b.end = static_cast<std::uint32_t>(point.b + 1);
            found.fields_after = (found.b_runs_it ? in_b(point.b) : in_a(point.a)).name;
            return;
        }
    }

    const StepTrace& a_;
    const StepTrace& b_;
    const detail::StateComparison& by_states_;
    std::vector<Checkpoint> points_;
};

StepTrace::Step traced_step(Simulation& simulation, const TickInput& input) {
    return [&](const TraceOptions& options, const TraceReport& report) {
        detail::call_game(simulation, [&] { simulation.trace(input, options, report); });
    };
}

/// Where lines have moved, the draws alone cannot tell which is the extra one. A generator's own write can.
void place_extra_draws(const StepTrace& a, const StepTrace& b, StepDifference& found) {
    const FieldWrite& write = found.culprit.write.value();
    if (!write.stack_a.empty() && !write.stack_b.empty()) return;
    const bool by_b = write.stack_a.empty();
    const TracedSystem& system =
        by_b ? b.systems().at(found.span_b.first) : a.systems().at(found.span_a.first);
    for (DrawDifference& difference : found.draws) {
        std::optional<TracedDraw>& extra = by_b ? difference.b : difference.a;
        if (difference.kind != DrawDifference::Kind::extra || !extra) continue;
        for (const StackFrame& frame :
             std::span(write.stack()).first(std::min<std::size_t>(write.stack().size(), 2))) {
            const auto there = std::ranges::find_if(system.draws, [&](const TracedDraw& draw) {
                return draw.stream == extra->stream &&
                       to_text(draw.place) == to_text(SourcePlace{frame.file, frame.line});
            });
            if (there != system.draws.end() && to_text(there->place) != to_text(extra->place)) extra = *there;
        }
    }
}

/// Only two compilers can take one line's draws in two orders.
void add_order_hint(const StepTrace& a, const StepTrace& b, StepDifference& found) {
    const std::optional<FieldWrite>& write = found.culprit.write;
    if (!found.draws.empty() || !write || write->stack_a.empty() || write->stack_b.empty() ||
        write->stack_a[0].compiler == write->stack_b[0].compiler || found.span_a.end == 0)
        return;
    const StackFrame& guilty = found.culprit.origin ? found.culprit.origin->frame : write->stack_b[0];
    if (auto hint = possible_order_at(a.systems()[found.span_a.end - 1], b.systems()[found.span_b.end - 1],
                                      {guilty.file, guilty.line}))
        found.draws.push_back(std::move(*hint));
}

}  // namespace

std::optional<StepDifference> detail::explain_traces(const TracedSide& a, const TracedSide& b,
                                                     const TickInput& input, const TraceComparison& compare,
                                                     const StepOptions& options) {
    Culprit culprit;
    if (options.debugger)
        culprit = find_culprit(a.simulation, b.simulation, input, compare, options.budget_bytes);
    const StepTrace of_a = a.trace();
    const StepTrace of_b = b.trace();
    std::optional<StepDifference> found = compare(of_a, of_b);
    if (!found || !found->fields || found->fields->same()) return found;
    found->culprit = std::move(culprit);
    if (!found->culprit.write) return found;
    std::erase_if(found->draws,
                  [](const DrawDifference& it) { return it.kind == DrawDifference::Kind::place; });
    place_extra_draws(of_a, of_b, *found);
    add_order_hint(of_a, of_b, *found);
    return found;
}

std::optional<StepDifference> detail::compare_traces(const StepTrace& a, const StepTrace& b,
                                                     const DiffOptions& options,
                                                     const StateComparison& by_states) {
    std::optional<StepDifference> found = StepComparison(a, b, by_states).run(options);
    if (found) {
        found->failure_a = a.failure();
        found->failure_b = b.failure();
    }
    return found;
}

std::optional<StepDifference> detail::compare_checksummed(const StepTrace& a, const StepTrace& b,
                                                          const DiffOptions& options) {
    const auto by_fields = [&](const Snapshot& in_a, const Snapshot& in_b) {
        return compare_states(in_a, in_b, options);
    };
    std::optional<StepDifference> found = compare_traces(a, b, options, by_fields);
    return found ? found : compare_traces(a, b, options);
}

std::optional<StepDifference> explain_step(Simulation& a, Simulation& b, const TickInput& input,
                                           const StepOptions& options) {
    const auto side = [&](Simulation& simulation) {
        return detail::TracedSide{
            simulation, [&] { return StepTrace(traced_step(simulation, input), options.budget_bytes); }};
    };
    const bool checksummed = a.abilities().checksum && b.abilities().checksum;
    const auto compare = [&](const StepTrace& of_a, const StepTrace& of_b) {
        return checksummed ? detail::compare_checksummed(of_a, of_b, options.diff)
                           : detail::compare_traces(of_a, of_b, options.diff);
    };
    return detail::explain_traces(side(a), side(b), input, compare, options);
}

}  // namespace lockstep

namespace lockstep::detail {

StepTrace::StepTrace(const Step& step, std::size_t budget_bytes) {
    DeltaEncoder encoder;
    std::size_t kept_bytes = 0;
    const auto keep = [&](TracedSystem system) {
        Bytes state = system.state ? to_bytes(*system.state) : Bytes();
        if (!state.empty() && deltas_.size() == systems_.size()) {
            Bytes delta = encoder.encode(last_, state);
            kept_bytes += delta.size();
            if (kept_bytes <= budget_bytes) deltas_.push_back(std::move(delta));
        }
        last_ = std::move(state);
        system.state.reset();
        systems_.push_back(std::move(system));
    };
    const auto fail = [&](const char* message) {
        const bool named = !systems_.empty() && !systems_.back().next.empty();
        failure_ = {named ? systems_.back().next : "step", message};
    };
    try {
        step({.states = true}, keep);
    } catch (const Error& error) {
        fail(error.what());
        failure_.value().crashed = is_crash(error);
    }
    if (systems_.empty() && !failure_) fail("the game reported no system");
}

bool StepTrace::has_state(std::size_t index) const {
    return index < deltas_.size() || (index + 1 == systems_.size() && !last_.empty());
}

Snapshot StepTrace::state(std::size_t index) const {
    if (index + 1 == systems_.size()) return from_bytes<Snapshot>(last_);
    Bytes state;
    for (std::size_t i = 0; i <= index; ++i) state = apply_delta(state, deltas_[i]);
    return from_bytes<Snapshot>(state);
}

}  // namespace lockstep::detail
