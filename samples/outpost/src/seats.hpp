#pragma once

#include <lockstep/sim/world.hpp>

namespace outpost {

/// The gun or tank that a soldier is in, or else the soldier.
lockstep::Entity body_of(const lockstep::World& world, lockstep::Entity soldier);

}  // namespace outpost
