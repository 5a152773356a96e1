#pragma once

#include <lockstep/replay/recorder.hpp>
#include <lockstep/replay/verify.hpp>
#include <lockstep/sim/bots.hpp>

#include "../../tests/support/temp_dir.hpp"
#include "support/compare.hpp"

namespace lockstep::bench {

/// One match with its input worked out beforehand, to be run in several ways. Each way starts the match anew.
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

    void step() const {
        const auto match = game_.start(header_.setup);
        for (const TickInput& input : inputs_) match->step(input);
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

}  // namespace lockstep::bench
