#include <fmt/format.h>

#include <lockstep/platform/file.hpp>

#include "bisect/evidence.hpp"

namespace lockstep {
namespace {

/// Runs the build to its first differing hash or failure. Returns its hash there.
std::optional<Hash> follow_recording(const detail::Contender& build, const Progress& progress,
                                     Bisection& result) {
    detail::BisectRun run(build);
    Tick unchecked = result.first_tick;
    Tick tick = result.first_tick;
    run.head_for(result.last_tick);
    for (; run.hash() && !run.leaves_recording_at(); ++tick) {
        if (tick == result.last_tick) return run.hash();
        if (build.replay.has_hash(tick)) unchecked = tick + 1;
        if (progress) progress(tick - result.first_tick, result.last_tick - result.first_tick);
        run.step();
    }
    if (!run.obstacle().empty()) {
        throw Error(fmt::format("{} cannot be compared from tick {}: {}",
                                platform::path_text(build.replay.path()), tick, run.obstacle()));
    }
    detail::note_desync(result, tick, run.hash() ? unchecked : tick);
    result.hashes_part = result.b.leaves_recording_at = run.leaves_recording_at();
    if (!run.hash()) result.step.failure_b = {{}, run.failure()};
    return run.hash();
}

/// Runs the build again, to see that it repeats itself and to learn in which system it fails.
void repeat_last_step(detail::Evidence& build, std::optional<Hash> earlier, const BisectOptions& options,
                      Bisection& result) {
    const bool failed = result.step.failure_b.has_value();
    detail::BisectRun* run = build.run_at(failed ? result.tick - 1 : result.tick, options.progress);
    if (run != nullptr && failed) {
        if (const std::optional<SystemFailure> failure = run->trace(options.step.budget_bytes).failure()) {
            result.step.failure_b = failure;
            result.step.system = failure->system;
        }
    }
    if (run != nullptr && run->hash() == earlier) return;
    result.b.unrepeatable_at = result.tick;
    detail::note_unrepeatable(result, "B", result.tick);
}

}  // namespace

Bisection bisect_recording(const Replay& replay, const Game& game, const BisectOptions& options) {
    Bisection result = detail::blank_bisection(replay);
    result.b.game = 0;
    const std::optional<Hash> hash = follow_recording({replay, game}, options.progress, result);
    auto recording = detail::Evidence::recorded(replay, nullptr);
    auto build = detail::Evidence::simulated(replay, game);
    if (result.cause) repeat_last_step(build, hash, options, result);
    if (result.step.failure_b) return result;

    const ReplayHeader& header = replay.header();
    if (header.hash_interval > 1 && replay.has_states())
        search_states(recording, build, result.first_tick, result.cause ? result.tick : replay.last_tick(),
                      options, result);
    if (detail::blame_tick_rate(result, header.tick_rate, game.info.tick_rate)) return result;
    if (!result.cause) {
        result.compared = replay.has_states() ? replay.ticks() : replay.hashes_after(result.first_tick);
        result.step.failure_a = detail::recorded_failure(replay);
        if (result.step.failure_a) detail::note_desync(result, replay.input_end(), replay.input_end());
        return result;
    }
    detail::note_revisions(result, header.revisions, game.info.revisions);
    if (!result.b.unrepeatable_at && header.build == game.info.build && header.version == game.info.version) {
        result.notes.emplace_back(
            "B is the build that made the recording, as far as its identity tells. So it disagrees with "
            "itself, "
            "and 'audit' looks for the cause.");
    }
    explain_from_states(recording, build, options, result);
    return result;
}

}  // namespace lockstep
