#pragma once

#include <lockstep/sim/struct_game.hpp>

#ifndef DRIFT_AT
#define DRIFT_AT 0
#endif

namespace outside {

struct Pad {
    bool push = false;
    LOCKSTEP_FIELDS(push)
};

struct Counter {
    std::uint32_t steps = 0;
    std::uint32_t pushes = 0;
    LOCKSTEP_FIELDS(steps, pushes)

    explicit Counter(const lockstep::Setup& /*setup*/) {}
    void step(const lockstep::TickInput& input) {
        if (input.get<Pad>(0).push) ++pushes;
        if (++steps == DRIFT_AT) ++pushes;
    }
};

inline lockstep::Game game() { return lockstep::make_game<Counter, Pad>({.name = "counter"}); }

}  // namespace outside
