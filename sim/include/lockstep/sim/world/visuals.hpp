#pragma once

#include <lockstep/sim/base/name.hpp>
#include <lockstep/sim/math/pose.hpp>

namespace lockstep {

class Rules;

/// Puts an entity that has a `Pose` in the scene.
struct Visual {
    /// Register its text with `Rules::name`.
    Name look;
    LOCKSTEP_FIELDS(look)
};

/// Registers the elements `Pose` and `Visual`, and the scene function that shows them.
void add_visuals(Rules& rules);

}  // namespace lockstep
