#pragma once

/// `lockstep.hpp`, and all that a game of entities needs: `World`, content, physics, navigation and the
/// ready-made parts. Link `lockstep::sim`.

#include <lockstep/lockstep.hpp>
#include <lockstep/sim/content.hpp>
#include <lockstep/sim/navigation.hpp>
#include <lockstep/sim/physics.hpp>
#include <lockstep/sim/world.hpp>
#include <lockstep/sim/world/attachment.hpp>
#include <lockstep/sim/world/bones.hpp>
#include <lockstep/sim/world/cadence.hpp>
#include <lockstep/sim/world/controller.hpp>
#include <lockstep/sim/world/outcome.hpp>
#include <lockstep/sim/world/range.hpp>
#include <lockstep/sim/world/states.hpp>
#include <lockstep/sim/world/visuals.hpp>
