#ifdef LOCKSTEP_HAS_JOLT
#include <yard/game.hpp>
#endif

#include "support/scripted_match.hpp"

namespace lockstep::bench {
namespace {

/// The crates settle, and then the wrecking ball and the cars wake some of them again.
void jolt_recording_vs_bare_step(benchmark::State& state) {
#ifdef LOCKSTEP_HAS_JOLT
    const ScriptedMatch match(yard::game(), {.players = 4, .overrides = {{"crates", "1000"}}}, 150);
    compare(state, [&] { match.record(); }, [&] { match.step(); }, WarmUp::no);
    at_most(state, "ratio", 1.15);
#else
    skip(state, "Jolt is absent");
#endif
}
BENCHMARK(jolt_recording_vs_bare_step)->Iterations(7);

}  // namespace
}  // namespace lockstep::bench
