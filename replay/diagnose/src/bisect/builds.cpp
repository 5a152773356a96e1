#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include <lockstep/replay/state/schema_changes.hpp>

#include "bisect/run.hpp"

namespace lockstep {
namespace detail {
namespace {

/// A build that does not repeat itself gets this many runs to show where.
constexpr int most_reruns = 3;

/// Two runs that keep to the same tick.
struct RunPair {
    RunPair(const Contender& first, const Contender& second, Tick start, Tick goal, const Progress& progress)
        : a(first), b(second) {
        for (BisectRun* run : {&a, &b}) {
            if (!run->run_to(start, progress)) throw Error("before the first common tick, " + run->failure());
        }
        a.head_for(goal);
        b.head_for(goal);
    }

    bool agree() const { return a.hash() && a.hash() == b.hash(); }
    void step() {
        a.step();
        b.step();
    }

    BisectRun a;
    BisectRun b;
};

/// A first run finds the tick. That is known only once it is past, so a second run comes back to trace it.
class Race {
public:
    Race(const Contender& a, const Contender& b, const BisectOptions& options, Bisection& result)
        : a_(a), b_(b), options_(options), result_(result), start_(result.first_tick) {}

    void run(Tick last) {
        if (!find_tick(last)) return;
        int reruns = 0;
        while (result_.tick > start_ && reruns < most_reruns && !explain()) ++reruns;
        if (result_.step.fields) result_.fields_tick = result_.tick;
        if (result_.tick == start_ || !result_.step.system.empty()) note_unlisted_state(result_);
        if (const auto tick = result_.a.unrepeatable_at) note_unrepeatable(result_, "A", *tick);
        if (const auto tick = result_.b.unrepeatable_at) note_unrepeatable(result_, "B", *tick);
    }

private:
    bool find_tick(Tick last) {
        RunPair runs(a_, b_, start_, start_, options_.progress);
        Tick tick = start_;
        if (runs.agree()) {
            runs.a.head_for(last);
            runs.b.head_for(last);
        } else {
            const std::optional<Snapshot> a = runs.a.state();
            const std::optional<Snapshot> b = runs.b.state();
            if (a && b) result_.step.fields = compare_states(*a, *b, options_.step.diff);
        }
        for (; tick < last && runs.agree(); ++tick) {
            agreed_.push_back(*runs.a.hash());
            runs.step();
            if (options_.progress) options_.progress(tick - start_, last - start_);
        }
        result_.a.leaves_recording_at = runs.a.leaves_recording_at();
        result_.b.leaves_recording_at = runs.b.leaves_recording_at();
        if (runs.agree()) return false;
        take_parting(runs, tick);
        return true;
    }

    void take_parting(const RunPair& runs, Tick tick) {
        note_desync(result_, tick, tick);
        hash_a_ = runs.a.hash();
        hash_b_ = runs.b.hash();
        result_.step.failure_a = failure_of(runs.a);
        result_.step.failure_b = failure_of(runs.b);
    }

    static std::optional<SystemFailure> failure_of(const BisectRun& run) {
        return run.hash() ? std::nullopt : std::optional(SystemFailure{{}, run.failure()});
    }

    void check_repeat(const RunPair& runs, Tick tick, std::optional<Hash> a, std::optional<Hash> b) {
        if (runs.a.hash() != a) result_.a.unrepeatable_at = tick;
        if (runs.b.hash() != b) result_.b.unrepeatable_at = tick;
    }

    /// False if this run went another way than the last, and another is worth trying.
    bool explain() {
        const Tick before = result_.tick - 1;
        RunPair runs(a_, b_, start_, before, options_.progress);
        for (Tick tick = start_;; ++tick) {
            const Hash earlier = agreed_[tick - start_];
            check_repeat(runs, tick, earlier, earlier);
            if (!runs.agree()) {
                take_parting(runs, tick);
                return false;
            }
            if (tick == before) break;
            runs.step();
            if (options_.progress) options_.progress(tick - start_, before - start_);
        }
        const StepTrace a = runs.a.trace(options_.step.budget_bytes);
        const StepTrace b = runs.b.trace(options_.step.budget_bytes);
        check_repeat(runs, result_.tick, hash_a_, hash_b_);
        std::optional<StepDifference> found = compare_traces(a, b, options_.step.diff);
        if (found) result_.step = std::move(*found);
        return found.has_value();
    }

    const Contender& a_;
    const Contender& b_;
    const BisectOptions& options_;
    Bisection& result_;
    Tick start_;
    /// The hashes of the first run, from `start_` to the last on which both sides agreed.
    std::vector<Hash> agreed_;
    /// Each side's at the tick where they parted.
    std::optional<Hash> hash_a_;
    std::optional<Hash> hash_b_;
};

}  // namespace

void race_builds(const Contender& a, const Contender& b, Tick last, const BisectOptions& options,
                 Bisection& result) {
    Race(a, b, options, result).run(last);
}

}  // namespace detail

namespace {

bool have_other_fields(const Replay& replay, const Game& a, const Game& b) {
    const Player first(replay, a);
    const Player second(replay, b);
    return first.recording().schema_changes() != second.recording().schema_changes();
}

/// The hashes of such builds never agree. But each can be compared with the recording, which then stands in
/// for the one that keeps to it longer.
Bisection bisect_through_recording(const Replay& replay, const Game& a, const Game& b,
                                   const BisectOptions& options) {
    Bisection of_a = bisect_recording(replay, a, options);
    Bisection result = bisect_recording(replay, b, options);
    const bool both_leave = of_a.cause && result.cause && of_a.tick == result.tick;
    if (of_a.cause && (!result.cause || of_a.tick < result.tick)) {
        result = std::move(of_a);
        std::swap(result.a, result.b);
        std::swap(result.step.failure_a, result.step.failure_b);
        if (result.step.fields) {
            for (Difference& each : result.step.fields->differences) std::swap(each.a, each.b);
        }
    }
    result.a.game = 0;
    result.b.game = 1;
    result.notes.assign({"The builds have other field lists, so each was compared with the recording."});
    if (both_leave)
        result.notes.emplace_back("Both leave it on that tick, and the values of A are the recorded ones.");
    if (result.cause) result.notes.emplace_back("'test --against' the old build names the system.");
    detail::note_revisions(result, a.info.revisions, b.info.revisions);
    return result;
}

}  // namespace

Bisection bisect_builds(const Replay& replay, const Game& a, const Game& b, const BisectOptions& options) {
    if (have_other_fields(replay, a, b)) return bisect_through_recording(replay, a, b, options);
    Bisection result = detail::blank_bisection(replay);
    result.a.game = 0;
    result.b.game = 1;
    detail::race_builds({replay, a}, {replay, b}, result.last_tick, options, result);
    if (result.cause) result.hashes_part = result.tick;
    result.compared = result.last_tick - result.first_tick;
    detail::blame_tick_rate(result, a.info.tick_rate, b.info.tick_rate);
    detail::note_revisions(result, a.info.revisions, b.info.revisions);
    const bool other_rate = a.info.tick_rate != replay.header().tick_rate;
    if (!result.cause && (result.a.leaves_recording_at || other_rate)) {
        result.cause = Cause::recording;
        result.tick = result.earliest_tick = result.a.leaves_recording_at.value_or(result.first_tick);
        detail::note_revisions(result, replay.header().revisions, a.info.revisions);
        if (other_rate) {
            result.notes.push_back(
                fmt::format("The recording has a tick rate of {} Hz, and the builds of {} Hz.",
                            replay.header().tick_rate, a.info.tick_rate));
        }
    }
    for (const auto& [name, side] : {std::pair("A", &result.a), std::pair("B", &result.b)}) {
        if (!side->leaves_recording_at) continue;
        result.notes.push_back(
            fmt::format("{} differs from the recording from tick {}.", name, *side->leaves_recording_at));
    }
    return result;
}

}  // namespace lockstep
