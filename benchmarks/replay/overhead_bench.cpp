#include <minimal/game.hpp>
#include <outpost/game.hpp>

#include <lockstep/replay/recorder.hpp>
#include <lockstep/replay/verify.hpp>
#include <lockstep/sim/bots.hpp>

#include "../../tests/support/temp_dir.hpp"
#include "support/compare.hpp"

namespace lockstep::bench {
namespace {

/// One match with its input worked out beforehand, to be run in three ways. Each way starts the match anew.
class ScriptedMatch {
public:
    ScriptedMatch(Game game, const Setup& setup, Tick ticks)
        : game_(std::move(game)), header_(make_header(game_.info, setup)), inputs_(ticks) {
        const auto match = game_.start(header_.setup);
        Bots bots(header_.setup.seed, header_.setup.players, header_.controls);
        for (TickInput& input : inputs_) {
            input = bots.next(*match);
            match->step(input);
        }
        record();
    }

    void step_and_hash() const {
        const auto match = game_.start(header_.setup);
        for (const TickInput& input : inputs_) {
            match->step(input);
            benchmark::DoNotOptimize(match->hash());
        }
    }

    void record() const {
        const auto match = game_.start(header_.setup);
        Recorder recorder(folder_ / "match.replay", header_, *match);
        for (const TickInput& input : inputs_) recorder.step(*match, input);
        recorder.close();
    }

    void verify() const {
        if (!lockstep::verify(Replay(folder_ / "match.replay"), game_).ok())
            throw Error("the replay does not verify");
    }

private:
    test::TempDir folder_;
    Game game_;
    ReplayHeader header_;
    std::vector<TickInput> inputs_;
};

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
