#pragma once

#include <cstdlib>
#include <string>

#include <lockstep/sim/struct_game.hpp>

#include "support/faults.hpp"

namespace lockstep::test {

struct WalkerPad {
    bool wave = false;
    LOCKSTEP_FIELDS(wave)
};

/// Walks one step a tick, or as far as the digit in its content says.
struct Walker {
    explicit Walker(const Setup& setup)
        : speed(setup.content.at("speed.toml").at(8) - '0'), seed(setup.seed) {}

    void step(const TickInput& input) {
        if (seed == 13 && x == 40) strike();
        x += speed + (fault == "hurry" && x >= 30 ? 1 : 0);
        if (fault == "restless") x += test::process_id();
        if (input.get<WalkerPad>(0).wave) ++waves;
    }

    void strike() const {
        if (fault == "crash") test::crash();
        if (fault == "quit") std::_Exit(0);
        if (fault == "throw") throw Error("planted <failure> & \"more\"\x1b");
        if (fault == "hang") test::hang();
    }

    std::string fault;
    std::int32_t speed;
    std::uint64_t seed;
    std::int32_t x = 0;
    std::int32_t waves = 0;
    LOCKSTEP_FIELDS(x, waves)
};

/// The faults `crash`, `quit`, `throw` and `hang` strike on the input of tick 40, in matches of seed 13.
/// `hurry` walks faster from tick 30, and `restless` differs in every process.
inline Game walker_game(const std::string& fault = "") {
    GameInfo info{.name = "walker", .controls = controls_of<WalkerPad>()};
    info.content = {{"speed.toml", "speed = 1\n"}};
    return {info, [fault](const Setup& setup) {
                auto simulation = std::make_unique<StructSimulation<Walker>>(setup);
                simulation->state().fault = fault;
                return simulation;
            }};
}

}  // namespace lockstep::test
