#pragma once

#include <lockstep/replay/fuzz/playthrough.hpp>
#include <lockstep/sim/random/random.hpp>

#include "fuzz/orders.hpp"

namespace lockstep::detail {

/// A value of `control`, with its ends and its rest far likelier than any other.
std::int32_t awkward_value(const Control& control, Random& random);

/// Makes a match's input. Each player is the game's bot or a random hand, which has a pace of its own. In
/// some matches players leave and join.
class InputGenerator {
public:
    InputGenerator(Random random, std::uint32_t players, const GameInfo& game);

    TickInput next(const Simulation& simulation);

private:
    struct Hand {
        bool bot = false;
        std::uint32_t mean_hold_ticks = 1;
    };

    void play(const Simulation& simulation, std::uint32_t player);

    Random random_;
    std::vector<Control> controls_;
    CommandTypes commands_;
    std::vector<Hand> hands_;
    bool churn_;
    TickInput input_;
};

/// Changes `inputs`, which must not be empty, in one random way. `donor` is another match's, to splice from.
void mutate_inputs(std::vector<TickInput>& inputs, const std::vector<TickInput>& donor, const GameInfo& game,
                   Random& random);

}  // namespace lockstep::detail
