#pragma once

#include <array>

#include <lockstep/sim/fields.hpp>

#include "lander.hpp"

struct Pad {
    bool thrust = false;
    LOCKSTEP_FIELDS(thrust)
};

inline lockstep::Hash checksum(const Lander& lander) {
    return lockstep::hash_of(std::array{lander.height, lander.speed, lander.fuel});
}
