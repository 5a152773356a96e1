#pragma once

#include <lockstep/sim/navigation.hpp>

#include "navigation/ground.hpp"

namespace lockstep::navigation {

/// A grid over the walls and obstacles, whose cells are blocked where an agent of `radius` cannot stand.
NavGrid picture_of(const Ground& ground, Raw radius, const NavigationOptions& options);

}  // namespace lockstep::navigation
