#pragma once

/// Turns cells into points that an agent can walk straight at.

#include <cstddef>
#include <optional>
#include <vector>

#include "terrain.hpp"

namespace lockstep::detail {

/// For a goal that is not in line of walk: appends the first `most_points` points of a smoothed A* path, or
/// none if there is no path.
void plot_detour(Terrain& terrain, Vec2 from, Vec2 goal, std::size_t most_points, std::vector<Vec2>& out);

/// A point a few cells down the flow field, or nothing if there is no path.
std::optional<Vec2> flow_waypoint(Terrain& terrain, Vec2 from, Vec2 goal);

}  // namespace lockstep::detail
