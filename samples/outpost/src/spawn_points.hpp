#pragma once

#include <lockstep/sim/math/pose.hpp>
#include <lockstep/sim/world.hpp>

namespace outpost {

/// The level's spawn point number `turn` among those called `name`, counting round; `fallback` if there is
/// none.
lockstep::Pose spawn_point(const lockstep::World& world, lockstep::Name name, std::uint32_t turn,
                           const lockstep::Pose& fallback = {});

}  // namespace outpost
