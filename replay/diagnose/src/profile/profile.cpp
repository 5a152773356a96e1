#include <lockstep/platform/file.hpp>
#include <lockstep/replay/player.hpp>
#include <lockstep/replay/profile.hpp>
#include <lockstep/replay/run.hpp>
#include <lockstep/serve/timing.hpp>

#include "game_call.hpp"
#include "profile/tally.hpp"
#include "profile/trace_file.hpp"

namespace lockstep {
namespace {

bool must_time_whole_ticks(const Player& player) {
    const detail::PipelinedSimulation* remote = player.run().remote();
    return remote != nullptr && !remote->can_time_steps();
}

/// Times the player's next step, wherever it runs. Unless `whole_ticks`, hashing is listed as its last
/// system.
void time_next_step(Player& player, const ProfileClock& clock, bool whole_ticks, TimedStep& out) {
    player.step_with([&](Simulation& simulation, const TickInput& input) {
        detail::PipelinedSimulation* remote = player.run().remote();
        if (remote != nullptr && !whole_ticks) return remote->time_step(input, out);
        time_step(simulation, input, clock, out);
    });
    if (!whole_ticks) out.systems.push_back({std::string(Profile::hashing), out.hashing});
}

void check_profiled_range(const Replay& replay, Tick from, Tick to) {
    if (replay.first_tick() <= from && from < to && to <= replay.last_tick()) return;
    throw Error(platform::path_text(replay.path()) + ": cannot time the steps from tick " +
                std::to_string(from) + " to tick " + std::to_string(to) +
                "; the step that makes tick N is that from N - 1 to N, and the replay runs from tick " +
                std::to_string(replay.first_tick()) + " to " + std::to_string(replay.last_tick()));
}

}  // namespace

Profile profile(const Replay& replay, const Game& game, const ProfileOptions& options) {
    Profile result;
    result.from = options.from.value_or(replay.first_tick());
    result.to = options.to.value_or(replay.last_tick());
    check_profiled_range(replay, result.from, result.to);
    std::optional<detail::TraceFile> trace;
    if (!options.trace.empty()) trace.emplace(options.trace, game.info.name);

    Player player(replay, game);
    if (!player.seek(result.from, options.progress)) result.first_difference = result.from;
    result.whole_ticks = must_time_whole_ticks(player);
    detail::ProfileTally tally(Nanoseconds{1'000'000'000} / replay.header().tick_rate, options.top);
    TimedStep step;
    while (player.tick() < result.to) {
        time_next_step(player, options.clock, result.whole_ticks, step);
        const Tick reached = player.tick();
        tally.add(reached, step.systems);
        if (trace) trace->add(reached, step.systems);
        const bool matches = player.recorded_hash().value_or(step.hash) == step.hash ||
                             (player.recording().needs_states() && player.matches());
        if (!result.first_difference && !matches) result.first_difference = reached;
        if (options.progress) options.progress(reached - result.from, result.ticks());
    }
    if (trace) trace->commit();
    tally.report(result);
    return result;
}

}  // namespace lockstep
