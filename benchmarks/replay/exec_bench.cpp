#include <outpost/game.hpp>

#include <lockstep/replay/remote.hpp>
#include <lockstep/replay/verify.hpp>

#include "../../tests/support/temp_dir.hpp"
#include "support/bot_replay.hpp"
#include "support/compare.hpp"

namespace lockstep {
namespace {

/// An hour of Outpost through outpost-sim, its start included, against the same in process.
void verify_through_exec(benchmark::State& state) {
    const Game game = outpost::game();
    const test::TempDir folder;
    const Replay replay = bench::record_bots(folder / "hour.replay", game, {.keyframe_seconds = 30});
    const auto check = [&](const Game& build) {
        if (!verify(replay, build).ok()) throw Error("the replay does not verify");
    };
    bench::compare(
        state, [&] { check(remote_game("'" LOCKSTEP_OUTPOST_SIM "'")); }, [&] { check(game); },
        bench::WarmUp::no);
    bench::at_most(state, "ratio", 1.2);
}
BENCHMARK(verify_through_exec)->Iterations(5)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace lockstep
