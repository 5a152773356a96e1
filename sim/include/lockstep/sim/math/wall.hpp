#pragma once

#include <lockstep/sim/math/vector.hpp>

namespace lockstep {

/// A straight wall that stands on the ground, centred on the line between its ends. Lengths are in metres.
struct Wall {
    Vec2 from;
    Vec2 to;
    Fixed thickness = 0.5_fx;
    Fixed height = 3;

    friend constexpr bool operator==(const Wall&, const Wall&) = default;
    LOCKSTEP_FIELDS(from, to, thickness, height)
};

}  // namespace lockstep
