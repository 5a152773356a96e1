#include <outpost/game.hpp>

#include <lockstep/sim/bots.hpp>

#include "support/compare.hpp"

namespace lockstep {
namespace {

/// A restore and the 8 steps after it, against the mean of the same 8 steps on a match that never goes back.
void roll_back_8_ticks(benchmark::State& state, const Setup& setup) {
    using Clock = std::chrono::steady_clock;
    const Game game = outpost::game();
    const auto decided = game.start(setup);
    const auto guess = game.start(setup);
    Bots bots(setup.seed, setup.players, game.info.controls);
    for (int tick = 0; tick < 45; ++tick) decided->step(bots.next(*decided));
    Bytes saved;
    std::vector<double> ratios;
    for ([[maybe_unused]] auto iteration : state) {
        const TickInput input = bots.next(*decided);
        decided->save(saved);
        const Clock::time_point start = Clock::now();
        for (int tick = 0; tick < 8; ++tick) decided->step(input);
        const Clock::time_point played = Clock::now();
        guess->restore(saved);
        for (int tick = 0; tick < 8; ++tick) guess->step(input);
        ratios.push_back(8 * std::chrono::duration<double>(Clock::now() - played) / (played - start));
    }
    if (guess->hash() != decided->hash()) return state.SkipWithError("the rollback ends in another state");
    state.counters["ratio"] = bench::median(ratios);
    bench::at_most(state, "ratio", 9);
}
BENCHMARK_CAPTURE(roll_back_8_ticks, arena, Setup{.level = "arena", .players = 8})->Iterations(500);
BENCHMARK_CAPTURE(roll_back_8_ticks, battle, Setup{.level = "battle", .overrides = {{"units", "10000"}}})
    ->Iterations(15);

}  // namespace
}  // namespace lockstep
