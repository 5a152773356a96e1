#pragma once

#include <cstdint>

#include <lockstep/sim/fields/list.hpp>

namespace floats {

template <class Number>
struct Kite {
    Number x = 0;
    Number y = 0;
    /// In radians, and never wrapped.
    Number heading = 0;
    std::int32_t turns = 0;
    LOCKSTEP_FIELDS(x, y, heading, turns)
};

/// Moves a kite by one tick, around the point that it is tied to.
template <class Number>
void drift(Kite<Number>& kite, Number anchor_x, Number anchor_y, Number pull, Number swirl);

}  // namespace floats
