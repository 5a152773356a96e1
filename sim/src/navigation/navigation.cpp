#include <algorithm>
#include <atomic>
#include <list>
#include <map>
#include <mutex>
#include <string>
#include <utility>

#include <lockstep/sim/base/error.hpp>
#include <lockstep/sim/math/text.hpp>
#include <lockstep/sim/navigation.hpp>
#include <lockstep/sim/physics.hpp>

#include "navigation/picture.hpp"
#include "navigation/route.hpp"
#include "physics/wall_tree.hpp"

namespace lockstep {
namespace {

constexpr Fixed cheapest_terrain = Fixed(1) / 16;
constexpr Fixed dearest_terrain = 256;
constexpr Fixed widest_clearance = 64;

/// Every change makes the searches start over. So what can be pushed counts as at the nearest quarter of a
/// metre, and a box of that kind as turned by the nearest 32nd of a turn.
physics::ConvexShape footprint_of(Pose pose, const Collider& collider, bool can_be_pushed) {
    if (!can_be_pushed) return physics::shape_of(pose, collider);
    pose.rotation = Quat::from_heading(Angle::from_raw((heading(pose.rotation).raw() + 1024) / 2048 * 2048));
    physics::ConvexShape shape = physics::shape_of(pose, collider);
    const auto snapped = [](physics::Raw at) { return (at + physics::metre / 8) >> 14 << 14; };
    shape.centre = {snapped(shape.centre.x), snapped(shape.centre.y)};
    return shape;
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
    struct CachedRouter {
        physics::Raw radius = 0;
        bool current = false;
        navigation::Router router;
    };

    /// The ground for one setting of `opens_doors`. Obstacles are noted on every step, but reach it only when
    /// a query needs them.
    struct View {
        explicit View(const physics::ShapeTree& walls) : ground(walls) {}

        navigation::Layout noted;
        navigation::Ground ground;
        std::atomic<bool> current = false;
        /// The one that was used last is first.
        std::list<CachedRouter> routers;
        std::map<physics::Raw, NavGrid> pictures;
    };

    /// One query's ends and agent, on ground that is up to date.
    struct Query {
        View& view;
        physics::Point from;
        physics::Point goal;
        physics::Raw radius;

        bool goes_straight() const { return navigation::is_straight_best(view.ground, from, goal, radius); }
    };

    Caches(const World& world, const NavigationOptions& chosen)
        : options(chosen), walls(world.service<Physics>().walls()) {}

    Query query(Vec2 from, Vec2 goal, PathOptions path);
    /// Only for one who holds `searching`.
    navigation::Router& router_for(const Query& query) const;

    NavigationOptions options;
    physics::WallTree walls;
    std::optional<std::uint64_t> revision;
    View stopped_by_doors{walls.tree()};
    View opening_doors{walls.tree()};
    /// Chunks of a parallel loop take turns at whatever searches or fills a cache.
    std::mutex searching;
    std::vector<Vec2> waypoint;
};

Navigation::Caches::Query Navigation::Caches::query(Vec2 from, Vec2 goal, PathOptions path) {
    View& view = path.opens_doors ? opening_doors : stopped_by_doors;
    if (!view.current) {
        const std::lock_guard alone(searching);
        if (view.noted != view.ground.layout()) {
            view.ground.lay_out(view.noted);
            for (CachedRouter& cached : view.routers) cached.current = false;
            view.pictures.clear();
        }
        view.current = true;
    }
    const physics::Raw radius = path.clearance.value_or(options.clearance).raw();
    return {view, physics::in_world(from), physics::in_world(goal),
            std::clamp<physics::Raw>(radius, physics::smallest_size, widest_clearance.raw())};
}

navigation::Router& Navigation::Caches::router_for(const Query& query) const {
    // More sizes than a game has kinds of unit. It affects only speed and memory.
    constexpr std::size_t most_routers = 16;
    std::list<CachedRouter>& routers = query.view.routers;
    auto found = std::find_if(routers.begin(), routers.end(),
                              [&](const CachedRouter& one) { return one.radius == query.radius; });
    if (found == routers.end()) {
        found = routers.size() < most_routers ? routers.emplace(routers.end()) : std::prev(routers.end());
        found->radius = query.radius;
        found->current = false;
    }
    routers.splice(routers.begin(), routers, found);
    if (!std::exchange(found->current, true))
        found->router.reset(query.view.ground, query.radius, options.cell_size.raw(), options.flow_fields);
    return found->router;
}

Fixed clearance_of(const Collider& collider) {
    const physics::Point half = physics::half_of(collider);
    return physics::saturated(collider.shape == Shape::circle ? half.x
                                                              : physics::root(physics::squared(half)) + 1);
}

Navigation::Navigation(const World& world, const NavigationOptions& options)
    : world_(world), caches_(std::make_unique<Caches>(world, options)) {
    world.service<Physics>().shortfall = [this](Vec2 goal, Fixed radius) { return shortfall(goal, radius); };
}

Navigation::~Navigation() = default;

void Navigation::note_obstacles() const {
    if (caches_->revision == world_.revision()) return;
    caches_->revision = world_.revision();
    navigation::Layout& all = caches_->stopped_by_doors.noted;
    navigation::Layout& without_doors = caches_->opening_doors.noted;
    all.obstacles.clear();
    all.patches.clear();
    all.costs.clear();
    world_.each<TerrainCost, Pose, Collider, const States*, const Body*>(
        [&](const TerrainCost& terrain, const Pose& pose, const Collider& collider, const States* states,
            const Body* body) {
            if (!collider.is_on(states)) return;
            all.patches.push_back(footprint_of(pose, collider, body != nullptr));
            all.costs.push_back(std::clamp(terrain.cost, cheapest_terrain, dearest_terrain).raw());
        });
    without_doors = all;
    world_.each<Obstacle, Pose, Collider, const States*, const Body*>(
        [&](const Obstacle& obstacle, const Pose& pose, const Collider& collider, const States* states,
            const Body* body) {
            if (!collider.is_on(states)) return;
            all.obstacles.push_back(footprint_of(pose, collider, body != nullptr));
            if (!obstacle.openable) without_doors.obstacles.push_back(all.obstacles.back());
        });
    caches_->stopped_by_doors.current = caches_->opening_doors.current = false;
}

std::optional<Vec2> Navigation::next_waypoint(Vec2 from, Vec2 goal, PathOptions options) const {
    note_obstacles();
    const Caches::Query query = caches_->query(from, goal, options);
    if (query.goes_straight()) return goal;
    const std::lock_guard alone(caches_->searching);
    std::vector<Vec2>& points = caches_->waypoint;
    points.clear();
    caches_->router_for(query).plot(query.from, query.goal, 1, points);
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
    note_obstacles();
    if (const Caches::Query query = caches_->query(from, goal, options); query.goes_straight()) {
        out.points.push_back(goal);
    } else {
        const std::lock_guard alone(caches_->searching);
        caches_->router_for(query).plot(query.from, query.goal, SIZE_MAX, out.points);
    }
    for (const Vec2 point : out.points) {
        out.length += distance(from, point);
        from = point;
    }
    return !out.points.empty();
}

std::optional<Vec2> Navigation::flow_direction(Vec2 from, Vec2 goal, PathOptions options) const {
    note_obstacles();
    const Caches::Query query = caches_->query(from, goal, options);
    std::optional<physics::Point> point = query.goal;
    if (!query.goes_straight()) {
        const std::lock_guard alone(caches_->searching);
        point = caches_->router_for(query).flow_waypoint(query.from, query.goal);
    }
    if (!point) return std::nullopt;
    return normalized(physics::narrowed(*point - query.from));
}

// The game may have asked its way with the body's own clearance, or with the default.
Fixed Navigation::shortfall(Vec2 goal, Fixed radius) const {
    note_obstacles();
    physics::Raw most = 0;
    for (const Fixed clearance : {std::max(radius, caches_->options.clearance), radius}) {
        const Caches::Query query = caches_->query(goal, goal, {.clearance = clearance});
        if (query.view.ground.is_free(query.goal, query.radius)) break;
        const std::lock_guard alone(caches_->searching);
        if (const auto end = caches_->router_for(query).end_for(query.goal))
            most = std::max<physics::Raw>(most, physics::root(physics::squared(*end - query.goal)));
    }
    return physics::saturated(most);
}

const NavGrid& Navigation::grid(PathOptions options) const {
    note_obstacles();
    const Caches::Query query = caches_->query({}, {}, options);
    const std::lock_guard alone(caches_->searching);
    const auto [picture, is_new] = query.view.pictures.try_emplace(query.radius);
    if (is_new) picture->second = navigation::picture_of(query.view.ground, query.radius, caches_->options);
    return picture->second;
}

void add_navigation(Rules& rules, NavigationOptions options) {
    require_navigation_option<Fixed>("cell_size", options.cell_size, Fixed(1) / 16, 64);
    require_navigation_option<Fixed>("clearance", options.clearance, 0, widest_clearance);
    require_navigation_option<Fixed>("margin", options.margin, 0, 256);
    require_navigation_option<std::uint32_t>("max_cells", options.max_cells, 1024, NavGrid::most_cells);
    require_navigation_option<std::uint32_t>("flow_fields", options.flow_fields, 1, 1024);
    rules.element<Obstacle>("Obstacle");
    rules.element<TerrainCost>("TerrainCost");
    rules.bounds("TerrainCost.cost", cheapest_terrain, dearest_terrain);
    rules.revision("navigation",
                   {2, "paths keep an agent's exact clearance, and see obstacles wherever they are"});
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
