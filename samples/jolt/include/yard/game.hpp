#pragma once

#include <lockstep/sim/game.hpp>

namespace yard {

/// Cars, stacks of crates and a wrecking ball, simulated by Jolt. The setting `crates` is from 0 to 5,000.
lockstep::Game game();

lockstep::ContentFiles looks();

}  // namespace yard
