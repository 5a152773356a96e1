#pragma once

#include <lockstep/sim/game.hpp>

namespace floats {

/// Kites in a chaotic wind that is made of every float function, so that one wrong bit soon moves them all.
lockstep::Game game();

lockstep::ContentFiles content();

}  // namespace floats
