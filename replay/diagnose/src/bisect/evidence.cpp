#include "bisect/evidence.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace lockstep::detail {
namespace {

/// Bounds the list of what one system changed.
constexpr std::size_t most_changes = 100'000;

bool touches(const StateDiff& changes, const StateDiff& wanted) {
    return std::any_of(changes.differences.begin(), changes.differences.end(), [&](const Difference& change) {
        return std::any_of(wanted.differences.begin(), wanted.differences.end(), [&](const Difference& each) {
            return each.entity == change.entity && each.path == change.path;
        });
    });
}

std::vector<std::string> find_writers(Evidence& side, const BisectOptions& options, const Bisection& result) {
    BisectRun* run = side.run_at(result.tick - 1, options.progress);
    std::optional<Snapshot> before = run != nullptr ? run->state() : std::nullopt;
    if (!before) return {};
    before = run->recording().as_recorded(std::move(*before));
    const StepTrace trace = run->trace(options.step.budget_bytes);
    std::vector<std::string> writers;
    for (std::size_t i = 0; i < trace.systems().size() && trace.has_state(i); ++i) {
        Snapshot after = run->recording().as_recorded(trace.state(i));
        if (touches(diff(before->fields(), after.fields(), {.limit = most_changes}), *result.step.fields))
            writers.push_back(trace.systems()[i].name);
        before = std::move(after);
    }
    side.drop_run();
    return writers;
}

/// Compares the first states from the result's tick on that both sides have.
void compare_nearest(Evidence& a, Evidence& b, const BisectOptions& options, Bisection& result) {
    for (std::optional<Tick> tick = result.tick; tick && *tick <= result.last_tick;) {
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

std::optional<Tick> Evidence::next_tick(Tick tick) const {
    if (has_every_state()) return tick;
    const std::vector<Tick>& keyframes = replay_.keyframe_ticks();
    const auto next = std::lower_bound(keyframes.begin(), keyframes.end(), tick);
    return next == keyframes.end() ? std::nullopt : std::optional(*next);
}

BisectRun* Evidence::run_at(Tick tick, const Progress& progress) {
    if (game_ == nullptr) return nullptr;
    if (!run_ || run_->tick() > tick) {
        run_.reset();
        run_.emplace(Contender{replay_, *game_});
    }
    return run_->run_to(tick, progress) && !(recorded_ && run_->leaves_recording_at()) ? &*run_ : nullptr;
}

std::optional<Snapshot> Evidence::at(Tick tick, const Progress& progress) {
    if (recorded_) {
        if (std::optional<Snapshot> stored = stored_.at(tick)) return stored;
    }
    const BisectRun* run = run_at(tick, progress);
    std::optional<Snapshot> state = run != nullptr ? run->state() : std::nullopt;
    if (!state || !run->recording().needs_states()) return state;
    const std::optional<Snapshot> stored = stored_.at(tick);
    return run->recording().as_recorded(std::move(*state), stored ? &*stored : nullptr);
}

void search_states(Evidence& a, Evidence& b, Tick from, Tick to, const BisectOptions& options,
                   Bisection& result) {
    for (Tick tick = from; tick <= to; ++tick) {
        if (options.progress) options.progress(tick - from, to - from);
        const std::optional<Snapshot> of_a = a.at(tick, {});
        const std::optional<Snapshot> of_b = b.at(tick, {});
        if (!of_a || !of_b) return;
        if (of_a->state != of_b->state) return note_desync(result, tick, tick);
        if (result.cause) result.earliest_tick = std::clamp(tick + 1, result.earliest_tick, result.tick);
    }
}

void explain_from_states(Evidence& a, Evidence& b, const BisectOptions& options, Bisection& result) {
    compare_nearest(a, b, options, result);
    std::vector<std::string>& notes = result.notes;
    if (result.earliest_tick < result.tick) {
        notes.push_back(fmt::format("Hashes are sparse, so it may have begun as early as tick {}.",
                                    result.earliest_tick));
    }
    if (result.fields_tick == result.tick) {
        note_unlisted_state(result);
        for (Evidence* side : {&a, &b}) {
            if (result.writers.empty() && result.earliest_tick == result.tick &&
                result.tick > result.first_tick)
                result.writers = find_writers(*side, options, result);
        }
    } else {
        if (result.step.fields && result.step.fields->same())
            notes.push_back(fmt::format("The states agree again by tick {}.", *result.fields_tick));
        notes.push_back(
            fmt::format("The state of tick {} is not at hand for both sides. To name the first field, "
                        "record with --states.",
                        result.tick));
    }
    if (result.tick > result.first_tick) {
        notes.emplace_back(
            "To name the system and the draws, give the build of each side, with --exec and --against.");
    }
}

}  // namespace lockstep::detail
