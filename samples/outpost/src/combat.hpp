#pragma once

#include <lockstep/sim/world/rules.hpp>

namespace outpost {

/// Adds weapons, damage, death and explosions.
void add_combat(lockstep::Rules& rules);

}  // namespace outpost
