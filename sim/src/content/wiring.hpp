#pragma once

#include <lockstep/sim/world/rules.hpp>

namespace lockstep::loading {

/// Makes the level's wires run. The `Content` service must have been added.
void add_wiring(Rules& rules);

}  // namespace lockstep::loading
