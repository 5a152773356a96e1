#pragma once

#include <cstdint>

#include <lockstep/sim/base/entity.hpp>
#include <lockstep/sim/base/name.hpp>
#include <lockstep/sim/math/pose.hpp>

namespace lockstep {

class Rules;
class World;

/// Puts an entity that has a `Pose` in the scene, with its `States`, `Bones` and `Cadence`.
struct Visual {
    /// Text that no content file has must be registered with `Rules::name`.
    Name look;
    /// Counts the entity's jumps.
    std::uint32_t teleports = 0;
    LOCKSTEP_FIELDS(look, teleports)
};

/// Moves an entity at once, and marks the jump so that no picture slides it there.
void teleport(World& world, Entity id, const Pose& pose);

/// Registers the elements `Pose`, `Visual`, `States`, `Bones` and `Cadence`, and the scene function that
/// shows them.
void add_visuals(Rules& rules);

}  // namespace lockstep
