#pragma once

#include <lockstep/sim/game.hpp>

namespace outpost {

/// Outpost, a squad shooter for up to eight players.
lockstep::Game game();

}  // namespace outpost
