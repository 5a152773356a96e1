#pragma once

#include <lockstep/sim/game.hpp>

namespace crates {

/// A ball among stacked crates, simulated by Box2D.
lockstep::Game game();

}  // namespace crates
