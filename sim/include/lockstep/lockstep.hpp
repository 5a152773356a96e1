#pragma once

/// All that a game of plain structs needs: `make_game`, field lists, input, numbers, random streams and
/// scenes. Link `lockstep::sim`.

#include <lockstep/sim/base/error.hpp>
#include <lockstep/sim/callback_game.hpp>
#include <lockstep/sim/clock.hpp>
#include <lockstep/sim/fields.hpp>
#include <lockstep/sim/input.hpp>
#include <lockstep/sim/math/angle.hpp>
#include <lockstep/sim/math/fixed.hpp>
#include <lockstep/sim/math/pose.hpp>
#include <lockstep/sim/math/text.hpp>
#include <lockstep/sim/math/vector.hpp>
#include <lockstep/sim/random/random.hpp>
#include <lockstep/sim/scene.hpp>
#include <lockstep/sim/struct_game.hpp>
