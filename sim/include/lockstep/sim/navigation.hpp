#pragma once

/// Paths round walls and obstacles in a `World`. See docs/reference/navigation.md.

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include <lockstep/sim/math/vector.hpp>
#include <lockstep/sim/navigation/grid.hpp>

namespace lockstep {

class Rules;
class World;

struct Collider;

/// Makes paths avoid this entity's `Collider`, except while its `States` switch that off.
struct Obstacle {
    /// A door: queries with `opens_doors` go through it.
    bool openable = false;

    LOCKSTEP_FIELDS(openable)
};

/// Makes a metre inside this entity's `Collider`, which is usually a trigger, count as so many for paths.
struct TerrainCost {
    /// From 1/16 to 256. Below 1 it is a road, and above it a swamp. Where several overlap, their differences
    /// from 1 add up.
    Fixed cost = 1;

    LOCKSTEP_FIELDS(cost)
};

/// Lengths are in metres.
struct NavigationOptions {
    /// How finely ways are searched beside walls, from 1/16 to 64. A gap is found if it is wider than the
    /// agent by 1/8 m and three eighths of this.
    Fixed cell_size = 1;
    /// The radius of an agent whose query gives none, up to 64.
    Fixed clearance = Fixed(1) / 2;
    /// How far `Navigation::grid` reaches beyond the walls and obstacles, up to 256.
    Fixed margin = 4;
    /// If `Navigation::grid` needs more, it gets cells of a multiple of `cell_size`. From 1,024 to
    /// `NavGrid::most_cells`.
    std::uint32_t max_cells = 512 * 512;
    /// How many flow fields are kept for each clearance, from 1 to 1,024. It affects only speed and memory.
    std::uint32_t flow_fields = 16;
};

/// What the agent of one query can do.
struct PathOptions {
    bool opens_doors = false;
    /// Its radius, up to 64. By default that of the `NavigationOptions`.
    std::optional<Fixed> clearance;
};

/// The radius of the smallest circle that holds the collider, however it is turned.
Fixed clearance_of(const Collider& collider);

/// Points to walk straight at in turn, without the start, and the length of that walk in metres.
struct Path {
    std::vector<Vec2> points;
    Wide length;
};

/// The service that finds paths: `world.service<Navigation>()`. Queries see obstacles as the last step left
/// them, and never change a later result. A way to a goal that is too near to something ends beside it.
class Navigation {
public:
    Navigation(const World& world, const NavigationOptions& options);
    Navigation(const Navigation&) = delete;
    Navigation& operator=(const Navigation&) = delete;
    ~Navigation();

    /// The first point of `find_path`, or nothing if there is no way.
    std::optional<Vec2> next_waypoint(Vec2 from, Vec2 goal, PathOptions options = {}) const;

    /// A path that is about the cheapest, or nothing if there is no way.
    std::optional<Path> find_path(Vec2 from, Vec2 goal, PathOptions options = {}) const;
    /// The same into `out`, whose memory is used again. False, with `out` empty, if there is no way.
    bool find_path(Vec2 from, Vec2 goal, PathOptions options, Path& out) const;

    /// The unit vector to walk along, from a flow field that all with this goal cell share. It is zero at the
    /// goal, and nothing if there is no way.
    std::optional<Vec2> flow_direction(Vec2 from, Vec2 goal, PathOptions options = {}) const;

    /// A picture of where such an agent can stand, for editors and overlays; no path depends on it. It has no
    /// cells if nothing stands on the ground, and lasts until the obstacles change.
    const NavGrid& grid(PathOptions options = {}) const;

private:
    friend void add_navigation(Rules& rules, NavigationOptions options);
    struct Caches;

    void note_obstacles() const;
    Fixed shortfall(Vec2 goal, Fixed radius) const;

    const World& world_;
    std::unique_ptr<Caches> caches_;
};

/// Adds the elements `Obstacle` and `TerrainCost`, and the service `Navigation`. Call it once, after
/// `add_physics`. Throws `Error` if an option is out of range.
void add_navigation(Rules& rules, NavigationOptions options = {});

}  // namespace lockstep
