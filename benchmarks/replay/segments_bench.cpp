#include <outpost/game.hpp>

#include <lockstep/replay/verify.hpp>

#include "../../tests/support/temp_dir.hpp"
#include "support/bot_replay.hpp"
#include "support/compare.hpp"

namespace lockstep {
namespace {

/// One hour with a keyframe every 30 seconds. It needs two free cores.
void verify_in_segments(benchmark::State& state) {
    const test::TempDir folder;
    const Game game = outpost::game();
    const Replay replay = bench::record_bots(
        folder / "long.replay", game, {.setup = {.level = "arena", .players = 4}, .keyframe_seconds = 30});

    bool sound = true;
    const auto with_jobs = [&](std::uint32_t jobs) {
        return [&, jobs] {
            const Verification result = verify(replay, game, {.jobs = jobs, .segments = true});
            sound = sound && result.ok() && result.segments >= jobs;
        };
    };
    bench::compare(state, with_jobs(2), with_jobs(1), bench::WarmUp::no);
    bench::at_least(state, "speedup", 1.7);
    if (!sound) state.SkipWithError("the replay does not verify in segments");
}

BENCHMARK(verify_in_segments)->Unit(benchmark::kSecond)->UseRealTime()->Iterations(5);

}  // namespace
}  // namespace lockstep
