#include <chrono>

#include <outpost/game.hpp>

#include <lockstep/replay/bisect.hpp>
#include <lockstep/replay/remote.hpp>
#include <lockstep/replay/verify.hpp>

#include "../../tests/support/temp_dir.hpp"
#include "support/bot_replay.hpp"
#include "support/compare.hpp"

namespace lockstep {
namespace {

/// The two builds need a core each.
void bisect_an_hour(benchmark::State& state) {
    using Clock = std::chrono::steady_clock;
    const test::TempDir folder;
    const Game game = outpost::game();
    const Replay replay =
        bench::record_bots(folder / "hour.replay", game, {.setup = {.level = "arena", .players = 4}});
    std::chrono::duration<double> verifying{};
    std::chrono::duration<double> bisecting{};
    for ([[maybe_unused]] auto iteration : state) {
        const Clock::time_point start = Clock::now();
        if (!verify(replay, game).ok()) return state.SkipWithError("the replay does not verify");
        const Clock::time_point verified = Clock::now();
        const Bisection result = bisect_builds(replay, remote_game("'" LOCKSTEP_EARLY_OUTPOST "'"),
                                               remote_game("'" LOCKSTEP_LATE_OUTPOST "'"));
        bisecting += Clock::now() - verified;
        verifying += verified - start;
        if (result.step.system.empty()) return state.SkipWithError("the planted fault was not found");
        state.counters["tick"] = result.tick;
    }
    state.counters["bisect_over_verify"] = bisecting / verifying;
    bench::at_most(state, "bisect_over_verify", 2.5);
}

BENCHMARK(bisect_an_hour)->Unit(benchmark::kSecond)->UseRealTime()->Iterations(1);

}  // namespace
}  // namespace lockstep
