#include <outpost/game.hpp>

#include <lockstep/replay/recorder.hpp>
#include <lockstep/replay/remote.hpp>
#include <lockstep/replay/verify.hpp>
#include <lockstep/sim/bots.hpp>

#include "../../tests/support/temp_dir.hpp"
#include "support/compare.hpp"

namespace lockstep {
namespace {

/// An hour of Outpost through outpost-sim, its start included, against the same in process.
void verify_through_exec(benchmark::State& state) {
    const Game game = outpost::game();
    const test::TempDir folder;
    const Setup setup = complete_setup(game.info, {});
    const auto simulation = game.start(setup);
    Recorder recorder(folder / "hour.replay", make_header(game.info, setup), *simulation,
                      {.keyframe_interval_ticks = 30 * game.info.tick_rate});
    Bots bots(setup.seed, setup.players, game.info.controls);
    while (recorder.tick() < 3600 * game.info.tick_rate) recorder.step(*simulation, bots.next(*simulation));
    recorder.close();

    const Replay replay(folder / "hour.replay");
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
