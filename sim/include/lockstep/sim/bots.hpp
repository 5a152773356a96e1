#pragma once

#include <cstdint>
#include <vector>

#include <lockstep/sim/input.hpp>
#include <lockstep/sim/random/random.hpp>
#include <lockstep/sim/simulation.hpp>

namespace lockstep {

/// Seeded input for every player: from the game's bot, or else random valid values held as a person holds
/// them.
class Bots {
public:
    Bots(std::uint64_t seed, std::uint32_t players, std::vector<Control> controls);

    /// The input for the next step of `simulation`. It lasts until the next call.
    const TickInput& next(const Simulation& simulation);
    /// Random input, for where there is no simulation to look at.
    const TickInput& next_blind();

private:
    void fidget(std::uint32_t player);

    std::vector<Control> controls_;
    Random random_;
    TickInput input_;
};

}  // namespace lockstep
