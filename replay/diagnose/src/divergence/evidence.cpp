#include "divergence/evidence.hpp"

#include <algorithm>

#include "watch/culprit.hpp"
#include "watch/suspects.hpp"

namespace lockstep::detail {
namespace {

/// Bounds the list of what one system changed.
constexpr std::size_t most_changes = 100'000;

/// With no other side to compare, the last write is the best that can be had.
Culprit last_write_of(ComparedRun& run, const Snapshot& state, const FieldDifferences& fields, bool is_b) {
    Culprit culprit = find_last_write(run.simulation(), run.next_input(),
                                      full_path(fields.differences.at(0), state.fields()));
    if (is_b) give_to_side_b(culprit);
    return culprit;
}

std::vector<std::string> find_writers(Evidence& side, bool is_b, const BisectOptions& options,
                                      Divergence& result) {
    ComparedRun* run = side.run_at(result.tick - 1, options.progress);
    std::optional<Snapshot> before = run != nullptr ? run->state() : std::nullopt;
    if (!before) return {};
    if (options.step.debugger && !result.step.culprit.write && !result.step.fields->differences.empty())
        result.step.culprit = last_write_of(*run, *before, *result.step.fields, is_b);
    before = run->recording().as_recorded(std::move(*before));
    const StepTrace trace = run->trace(options.step.budget_bytes);
    std::vector<std::string> writers;
    for (std::size_t i = 0; i < trace.systems().size() && trace.has_state(i); ++i) {
        Snapshot after = run->recording().as_recorded(trace.state(i));
        if (share_a_difference(diff(before->fields(), after.fields(), {.limit = most_changes}),
                               *result.step.fields))
            writers.push_back(trace.systems()[i].name);
        before = std::move(after);
    }
    side.drop_run();
    return writers;
}

/// Compares the first states from the result's tick on that both sides have.
void compare_nearest(Evidence& a, Evidence& b, Tick last, const BisectOptions& options, Divergence& result) {
    for (std::optional<Tick> tick = result.tick; tick && *tick <= last;) {
        const std::optional<Tick> in_a = a.next_tick(*tick);
        const std::optional<Tick> in_b = b.next_tick(*tick);
        if (!in_a || !in_b) return;
        if (in_a != tick || in_b != tick) {
            tick = std::max(in_a, in_b);
            continue;
        }
        const std::optional<Snapshot> of_a = a.at(*tick, options.progress);
        const std::optional<Snapshot> of_b = b.at(*tick, options.progress);
        if (!of_a || !of_b) return;
        result.step.fields = compare_states(*of_a, *of_b, options.step.diff);
        result.fields_tick = tick;
        return;
    }
}

}  // namespace

bool share_a_difference(const StateDiff& changes, const StateDiff& wanted) {
    return std::any_of(changes.differences.begin(), changes.differences.end(), [&](const Difference& change) {
        return std::any_of(wanted.differences.begin(), wanted.differences.end(), [&](const Difference& each) {
            return each.entity == change.entity && each.path == change.path;
        });
    });
}

std::optional<Tick> Evidence::next_tick(Tick tick) const {
    if (has_every_state()) return tick;
    const std::vector<Tick>& keyframes = replay_.keyframe_ticks();
    const auto next = std::lower_bound(keyframes.begin(), keyframes.end(), tick);
    return next == keyframes.end() ? std::nullopt : std::optional(*next);
}

ComparedRun* Evidence::run_at(Tick tick, const Progress& progress) {
    if (game_ == nullptr) return nullptr;
    if (!run_ || run_->tick() > tick) {
        run_.reset();
        run_.emplace(replay_, *game_);
    }
    return run_->run_to(tick, progress) && !(recorded_ && run_->fit().leaves_at) ? &*run_ : nullptr;
}

std::optional<Snapshot> Evidence::at(Tick tick, const Progress& progress) {
    if (recorded_) {
        if (std::optional<Snapshot> stored = stored_.at(tick)) return stored;
    }
    const ComparedRun* run = run_at(tick, progress);
    std::optional<Snapshot> state = run != nullptr ? run->state() : std::nullopt;
    if (!state || !run->recording().needs_states()) return state;
    const std::optional<Snapshot> stored = stored_.at(tick);
    return run->recording().as_recorded(std::move(*state), stored ? &*stored : nullptr);
}

bool search_states(Evidence& a, Evidence& b, Tick from, Tick to, const Progress& progress,
                   Divergence& result) {
    for (Tick tick = from; tick <= to; ++tick) {
        if (progress) progress(tick - from, to - from);
        const std::optional<Snapshot> of_a = a.at(tick, {});
        const std::optional<Snapshot> of_b = b.at(tick, {});
        if (!of_a || !of_b) return false;
        if (!same_fields(*of_a, *of_b)) {
            result.tick = result.earliest_tick = tick;
            return true;
        }
        result.earliest_tick = std::clamp(tick + 1, result.earliest_tick, result.tick);
    }
    return false;
}

void explain_from_states(Evidence& a, Evidence& b, Tick first, Tick last, const BisectOptions& options,
                         Divergence& result) {
    compare_nearest(a, b, last, options, result);
    // Writers mean something only for the very step on which the sides parted.
    if (result.fields_tick != result.tick || result.earliest_tick != result.tick || result.tick <= first)
        return;
    result.writers = find_writers(a, false, options, result);
    if (result.writers.empty()) result.writers = find_writers(b, true, options, result);
}

}  // namespace lockstep::detail
