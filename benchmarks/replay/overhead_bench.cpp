#include <minimal/game.hpp>
#include <outpost/game.hpp>

#include "support/scripted_match.hpp"

namespace lockstep::bench {
namespace {

using MatchRun = void (ScriptedMatch::*)() const;

void battle_vs_step_and_hash(benchmark::State& state, MatchRun run) {
    const ScriptedMatch match(outpost::game(), {.level = "battle", .overrides = {{"units", "10000"}}}, 165);
    compare(state, [&] { (match.*run)(); }, [&] { match.step_and_hash(); }, WarmUp::no);
    at_most(state, "ratio", 1.1);
}
BENCHMARK_CAPTURE(battle_vs_step_and_hash, record, &ScriptedMatch::record)->Iterations(7);
BENCHMARK_CAPTURE(battle_vs_step_and_hash, verify, &ScriptedMatch::verify)->Iterations(7);

void minimal_vs_step_and_hash(benchmark::State& state, MatchRun run) {
    constexpr Tick ticks = 100'000;
    const ScriptedMatch match(minimal::game(), {.players = 2}, ticks);
    compare(state, [&] { (match.*run)(); }, [&] { match.step_and_hash(); }, WarmUp::no);
    state.counters["ticks_a_second"] = ticks * 1e6 / state.counters["ours_us"];
}
BENCHMARK_CAPTURE(minimal_vs_step_and_hash, record, &ScriptedMatch::record)->Iterations(7);
BENCHMARK_CAPTURE(minimal_vs_step_and_hash, verify, &ScriptedMatch::verify)->Iterations(7);

}  // namespace
}  // namespace lockstep::bench
