#pragma once

#include <bit>

#include <lockstep/sim/struct_game.hpp>

namespace lockstep::test {

struct NoPad {
    bool fire = false;
    LOCKSTEP_FIELDS(fire)
};

/// From tick 5 it holds a NaN with the sign that x86 gives one.
struct Gauge {
    explicit Gauge(const Setup& /*setup*/) {}

    void step(const TickInput& /*input*/) {
        level += 0.25F;
        if (level == 1.25F) ratio = std::bit_cast<float>(0xffc00000U);
    }

    float level = 0;
    float ratio = 1;
    LOCKSTEP_FIELDS(level, ratio)
};

inline Game gauge_game() { return make_game<Gauge, NoPad>({.name = "gauge"}); }

}  // namespace lockstep::test
