#pragma once

#include <lockstep/sim/game.hpp>

lockstep::Game sumo_game();
