#pragma once

#include <string>
#include <vector>

#include <lockstep/sim/base/name.hpp>
#include <lockstep/sim/content/wires.hpp>
#include <lockstep/sim/math/pose.hpp>
#include <lockstep/sim/math/wall.hpp>
#include <lockstep/sim/world/blueprint.hpp>

namespace lockstep {

/// A marked place in a level. Several may share a name.
struct SpawnPoint {
    Name name;
    Pose pose;
};

/// The constants of the level in play.
struct Level {
    std::string name;
    /// The path of a file in `Setup::content`, or empty.
    std::string script;
    std::vector<Wall> walls;
    std::vector<SpawnPoint> spawn_points;
    /// The entities that the match starts with, in the order written.
    std::vector<Blueprint> placements;
    std::vector<Wire> wires;
};

}  // namespace lockstep
