#include <outpost/game.hpp>

#include <lockstep/replay/query.hpp>
#include <lockstep/replay/verify.hpp>

#include "../../tests/support/temp_dir.hpp"
#include "support/bot_replay.hpp"
#include "support/compare.hpp"

namespace lockstep {
namespace {

/// One field over a whole match of Outpost, against a verify of it. The rows are counted, and not printed.
void query_one_field(benchmark::State& state, const Setup& setup, Tick ticks,
                     const query::FieldQuestion& field) {
    const Game game = outpost::game();
    const test::TempDir folder;
    const Replay replay = bench::record_bots(folder / "asked.replay", game, {.setup = setup, .ticks = ticks});
    std::uint64_t rows = 0;
    const auto ask = [&] {
        rows = 0;
        const query::Answer answer =
            query::ask(replay, game, {.fields = {field}}, {.field = [&](const query::Finding&) { ++rows; }});
        if (answer.leaves_recording_at || answer.never_found) throw Error("the query has no answer");
    };
    bench::compare(state, ask, [&] { benchmark::DoNotOptimize(verify(replay, game)); }, bench::WarmUp::no);
    state.counters["rows"] = static_cast<double>(rows);
    bench::at_most(state, "ratio", 1.3);
}

Setup asked_arena() { return {.level = "arena", .players = 4}; }
Setup asked_battle() { return {.level = "battle", .overrides = {{"units", "10000"}}}; }

BENCHMARK_CAPTURE(query_one_field, arena_global, asked_arena(), 9000, {"globals.players.slots[0].kills"})
    ->Iterations(9);
BENCHMARK_CAPTURE(query_one_field, arena_entities, asked_arena(), 9000, {"Health.damage"})->Iterations(9);
BENCHMARK_CAPTURE(query_one_field, battle_entity, asked_battle(), 150, {"entities[500].Pose.position.x"})
    ->Iterations(5);
BENCHMARK_CAPTURE(query_one_field, battle_entities, asked_battle(), 150, {"Health.damage"})->Iterations(5);

}  // namespace
}  // namespace lockstep
