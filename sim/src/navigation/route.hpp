#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "navigation/route_search.hpp"

namespace lockstep::navigation {

/// Finds points that an agent of one radius can walk straight at, and keeps what it has worked out. Every
/// answer depends only on the ground.
class Router {
public:
    /// Call it before asking, and again after the ground changes.
    void reset(const Ground& ground, Raw radius, Raw cell_size, std::size_t most_flows);

    /// Appends the first `most_points` points of a smoothed A* path, or none if there is no way.
    void plot(Point from, Point goal, std::size_t most_points, std::vector<Vec2>& out);
    /// A point a few places down the goal's flow field, or nothing if there is no way.
    std::optional<Point> flow_waypoint(Point from, Point goal);
    /// Where a walk to `goal` ends.
    std::optional<Point> end_for(Point goal);

private:
    using Link = Roadmap::Link;

    /// A point of a way, and the cost from there on.
    struct Stop {
        Point point;
        Raw cost = 0;
    };
    struct CachedFlow {
        std::optional<Point> goal;
        std::uint64_t last_use = 0;
        RouteSearch search;
    };

    const Ground& ground() const { return map_.ground(); }
    /// Replaces `out` with the places nearby that are in line of walk from `point`.
    void find_entries(Point point, std::vector<Link>& out);
    /// A point near `end` that is the same for many, so that they share a flow field.
    Point flow_goal_for(Point end) const;
    RouteSearch& flow_to(Point goal);
    bool are_cut_off() const;
    void note_region();
    /// Fills `stops_` from `entry` on. Returns whether that reached the end of the search's way.
    bool follow(const RouteSearch& search, Roadmap::Node entry, std::size_t most_stops);
    std::size_t stop_in_sight(const Stop& from, std::size_t first) const;

    Roadmap map_;
    RouteSearch search_;
    /// Places that a failed search has flooded share a number above 0, so that the next need not flood them.
    std::vector<std::uint32_t> regions_;
    std::uint32_t region_count_ = 0;
    std::vector<CachedFlow> flows_;
    std::size_t most_flows_ = 1;
    std::uint64_t flow_uses_ = 0;

    std::vector<Roadmap::Node> leaves_;
    std::vector<Link> entries_;
    std::vector<Link> exits_;
    std::vector<Stop> stops_;
};

/// Whether no way can be better than the straight one.
bool is_straight_best(const Ground& ground, Point from, Point to, Raw radius);

}  // namespace lockstep::navigation
