#include <algorithm>
#include <atomic>
#include <mutex>
#include <string>

#include <lockstep/sim/base/error.hpp>
#include <lockstep/sim/math/text.hpp>
#include <lockstep/sim/navigation.hpp>
#include <lockstep/sim/physics.hpp>

#include "physics/geometry.hpp"
#include "route.hpp"

namespace lockstep {
namespace {

detail::Footprint obstacle_footprint(const Pose& pose, const Collider& collider) {
    // Values out of range count as they do for physics.
    const Vec2 middle = physics::narrowed(physics::in_world(pose.position.xy()));
    const Vec2 size = physics::narrowed(physics::half_of(collider));
    if (collider.shape == Shape::circle) return {middle, middle, 0, size.x};
    const Vec2 half = direction(heading(pose.rotation)) * size.x;
    return {middle - half, middle + half, size.y, 0};
}

std::vector<detail::Footprint> wall_footprints(const World& world, Fixed clearance) {
    std::vector<detail::Footprint> footprints;
    for (const Wall& wall : world.service<Physics>().walls()) {
        // A wall juts past its ends by half its thickness. Agents slide round a little of that, and counting
        // it all would close a doorway that is two cells wide.
        const Fixed half = std::max(wall.thickness / 2, Fixed());
        const Vec2 from = physics::narrowed(physics::in_world(wall.from));
        const Vec2 to = physics::narrowed(physics::in_world(wall.to));
        const Vec2 jut = with_length(to - from, std::max(half - clearance / 2, Fixed()));
        footprints.push_back({from - jut, to + jut, half, 0});
    }
    return footprints;
}

template <class Number>
void require_navigation_option(const std::string& name, Number value, Number least, Number most) {
    using std::to_string;
    if (value >= least && value <= most) return;
    throw Error("NavigationOptions::" + name + " is " + to_string(value) + "; use a value from " +
                to_string(least) + " to " + to_string(most));
}

}  // namespace

struct Navigation::Caches {
    /// Obstacles are noted on every step, but reach the terrain only when a query needs it.
    struct View {
        std::vector<detail::Footprint> obstacles;
        std::optional<detail::Terrain> terrain;
        std::atomic<bool> current = false;
    };

    NavigationOptions options;
    std::optional<std::uint64_t> revision;
    View stopped_by_doors;
    View opening_doors;
    /// Chunks of a parallel loop take turns at whatever searches or fills a cache.
    std::mutex searching;
    std::vector<Vec2> waypoint;
};

Navigation::Navigation(const World& world, const NavigationOptions& options)
    : world_(world), caches_(std::make_unique<Caches>()) {
    caches_->options = options;
}

Navigation::~Navigation() = default;

void Navigation::note_obstacles() const {
    if (caches_->revision == world_.revision()) return;
    caches_->revision = world_.revision();
    for (Caches::View* view : {&caches_->stopped_by_doors, &caches_->opening_doors}) {
        view->obstacles.clear();
        view->current = false;
    }
    world_.each<Obstacle, Pose, Collider, const States*>(
        [&](const Obstacle& obstacle, const Pose& pose, const Collider& collider, const States* states) {
            if (!collider.is_on(states)) return;
            const detail::Footprint footprint = obstacle_footprint(pose, collider);
            caches_->stopped_by_doors.obstacles.push_back(footprint);
            if (!obstacle.openable) caches_->opening_doors.obstacles.push_back(footprint);
        });
}

detail::Terrain& Navigation::terrain(PathOptions options) const {
    note_obstacles();
    Caches::View& view = options.opens_doors ? caches_->opening_doors : caches_->stopped_by_doors;
    if (view.current) return *view.terrain;
    const std::lock_guard alone(caches_->searching);
    detail::Terrain& terrain =
        view.terrain
            ? *view.terrain
            : view.terrain.emplace(wall_footprints(world_, caches_->options.clearance), caches_->options);
    if (!view.current) terrain.set_obstacles(view.obstacles);
    view.current = true;
    return terrain;
}

std::optional<Vec2> Navigation::next_waypoint(Vec2 from, Vec2 goal, PathOptions options) const {
    detail::Terrain& ground = terrain(options);
    if (ground.open_ground().line_of_walk(from, goal)) return goal;
    const std::lock_guard alone(caches_->searching);
    std::vector<Vec2>& points = caches_->waypoint;
    points.clear();
    detail::plot_detour(ground, from, goal, 1, points);
    if (points.empty()) return std::nullopt;
    return points.front();
}

std::optional<Path> Navigation::find_path(Vec2 from, Vec2 goal, PathOptions options) const {
    Path path;
    if (!find_path(from, goal, options, path)) return std::nullopt;
    return path;
}

bool Navigation::find_path(Vec2 from, Vec2 goal, PathOptions options, Path& out) const {
    out.points.clear();
    out.length = 0;
    detail::Terrain& ground = terrain(options);
    if (ground.open_ground().line_of_walk(from, goal)) {
        out.points.push_back(goal);
    } else {
        const std::lock_guard alone(caches_->searching);
        detail::plot_detour(ground, from, goal, SIZE_MAX, out.points);
    }
    for (const Vec2 point : out.points) {
        out.length += distance(from, point);
        from = point;
    }
    return !out.points.empty();
}

std::optional<Vec2> Navigation::flow_direction(Vec2 from, Vec2 goal, PathOptions options) const {
    detail::Terrain& ground = terrain(options);
    const std::lock_guard alone(caches_->searching);
    const std::optional<Vec2> point = detail::flow_waypoint(ground, from, goal);
    if (!point) return std::nullopt;
    return normalized(*point - from);
}

const NavGrid& Navigation::grid(PathOptions options) const { return terrain(options).grid(); }

void add_navigation(Rules& rules, NavigationOptions options) {
    require_navigation_option<Fixed>("cell_size", options.cell_size, Fixed(1) / 16, 64);
    require_navigation_option<Fixed>("clearance", options.clearance, 0, 64);
    require_navigation_option<Fixed>("margin", options.margin, 0, 256);
    require_navigation_option<std::uint32_t>("max_cells", options.max_cells, 1024, NavGrid::most_cells);
    require_navigation_option<std::uint32_t>("flow_fields", options.flow_fields, 1, 1024);
    rules.element<Obstacle>("Obstacle");
    rules.revision("navigation", {1});
    rules.service<Navigation>(options);
    rules.before_parallel([](const World& world) { world.service<Navigation>().note_obstacles(); });
    rules.probe([](const World& world, Random& random) {
        const Vec2 from = direction(random.angle()) * 20;
        const PathOptions doors{.opens_doors = random.below(2) == 0};
        world.service<Navigation>().next_waypoint(from, -from, doors);
        world.service<Navigation>().flow_direction(-from, from, doors);
    });
    // The AI phase comes before plans, timers and systems, so the step cannot yet have changed an obstacle.
    rules.think("navigation",
                [](const World& world, Plan&) { world.service<Navigation>().note_obstacles(); });
}

}  // namespace lockstep
