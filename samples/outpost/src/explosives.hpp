#pragma once

#include <outpost/combat.hpp>

namespace outpost {

/// Hurts everything in the radius that no wall shelters, by half as much at the edge, and scares the crowd.
void explode(World& world, Vec2 centre, const Explosive::Spec& blast, Entity source);

}  // namespace outpost
