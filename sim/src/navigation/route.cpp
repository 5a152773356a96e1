#include "navigation/route.hpp"

#include <utility>

namespace lockstep::navigation {
namespace {

/// Looking this many places down a flow field rounds its corners, at a fixed cost.
constexpr std::size_t flow_look_ahead = 8;
/// How many cells away a free place is looked for.
constexpr Raw free_place_range = 32;

}  // namespace

bool is_straight_best(const Ground& ground, Point from, Point to, Raw radius) {
    return ground.line_of_walk(from, to, radius) &&
           (ground.layout().patches.empty() ||
            ground.cost(from, to) <=
                ground.least_cost(physics::root(squared(to - from))) + physics::rounding_margin);
}

void Router::reset(const Ground& ground, Raw radius, Raw cell_size, std::size_t most_flows) {
    map_.reset(ground, radius, cell_size);
    regions_.clear();
    region_count_ = 0;
    most_flows_ = most_flows;
    for (CachedFlow& flow : flows_) {
        flow.goal.reset();
        flow.last_use = 0;
    }
}

void Router::find_entries(Point point, std::vector<Link>& out) {
    out.clear();
    const auto consider = [&](Roadmap::Node node, Raw radius) {
        if (ground().line_of_walk(point, map_.place(node), radius))
            out.push_back({node, ground().cost(point, map_.place(node)) + 1});
    };
    const Roadmap::Node own = map_.leaf_at(point);
    if (map_.is_free(own)) consider(own, map_.radius());
    for (const Link link : map_.links(own)) consider(link.to, map_.radius());
    // An agent may be slimmer than its clearance, and so get where that does not fit. It is led out the way
    // that a slimmer one can take.
    for (Raw range = 1; range <= free_place_range && out.empty(); range *= 2) {
        leaves_.clear();
        map_.find_leaves(point, range * map_.cell_size() + map_.radius(), leaves_);
        for (const Raw radius : {map_.radius(), map_.radius() / 2, physics::smallest_size}) {
            if (!out.empty() ||
                (radius != map_.radius() && ground().is_free(point, map_.radius() - Roadmap::slack)))
                break;
            for (const Roadmap::Node node : leaves_) consider(node, radius);
        }
    }
}

std::optional<Point> Router::end_for(Point goal) {
    if (ground().is_free(goal, map_.radius())) return goal;
    const std::optional<Point> beside = ground().pushed_out(goal, map_.radius() + Roadmap::slack);
    if (beside && ground().line_of_walk(goal, *beside, physics::smallest_size)) return beside;
    // The nearest place that is not behind anything, or else the nearest of all.
    find_entries(goal, exits_);
    if (exits_.empty()) {
        for (const Roadmap::Node node : leaves_) exits_.push_back({node});
    }
    if (exits_.empty()) return std::nullopt;
    return map_.place(std::min_element(exits_.begin(), exits_.end(), [&](Link a, Link b) {
                          return squared(map_.place(a.to) - goal) < squared(map_.place(b.to) - goal);
                      })->to);
}

Point Router::flow_goal_for(Point end) const {
    for (const Raw size : {map_.cell_size(), map_.cell_size() / 4}) {
        const auto middle = [size](Raw at) { return at - (at % size + size) % size + size / 2; };
        const Point centre = physics::clamped({middle(end.x), middle(end.y)}, physics::world_edge);
        if (ground().is_free(centre, map_.radius() + size * 3 / 4)) return centre;
    }
    return end;
}

// A cache of fields by goal, which reuses the one that was least recently used.
RouteSearch& Router::flow_to(Point goal) {
    auto flow =
        std::find_if(flows_.begin(), flows_.end(), [&](const CachedFlow& one) { return one.goal == goal; });
    if (flow == flows_.end()) {
        flow = std::min_element(flows_.begin(), flows_.end(), [](const CachedFlow& a, const CachedFlow& b) {
            return a.last_use < b.last_use;
        });
        const bool spare = flow != flows_.end() && !flow->goal;
        if (!spare && flows_.size() < most_flows_) flow = flows_.emplace(flows_.end());
        flow->goal = goal;
        find_entries(goal, exits_);
        flow->search.begin(map_, exits_, std::nullopt);
    }
    flow->last_use = ++flow_uses_;
    return flow->search;
}

bool Router::are_cut_off() const {
    const auto region_of = [&](Link link) { return link.to < regions_.size() ? regions_[link.to] : 0; };
    return std::all_of(exits_.begin(), exits_.end(), [&](Link exit) {
        return region_of(exit) != 0 && std::none_of(entries_.begin(), entries_.end(), [&](Link entry) {
                   return region_of(entry) == region_of(exit);
               });
    });
}

void Router::note_region() {
    regions_.resize(map_.size());
    ++region_count_;
    for (Roadmap::Node node = 0; node < regions_.size(); ++node) {
        if (search_.is_settled(node)) regions_[node] = region_count_;
    }
}

bool Router::follow(const RouteSearch& search, Roadmap::Node entry, std::size_t most_stops) {
    stops_.clear();
    for (Roadmap::Node node = entry; stops_.size() < most_stops; node = search.next(node)) {
        stops_.push_back({map_.place(node), search.cost(node)});
        if (search.next(node) == node) return true;
    }
    return false;
}

// String pulling. It gives the last stop if a short cut leads there, else one that a short cut leads to while
// the next has none, or failing that `first`. Halving keeps a long way from costing the square of its length.
std::size_t Router::stop_in_sight(const Stop& from, std::size_t first) const {
    const auto is_short_cut = [&](const Stop& to) {
        return ground().line_of_walk(from.point, to.point, map_.radius()) &&
               (ground().layout().patches.empty() ||
                ground().cost(from.point, to.point) + to.cost <= from.cost + Roadmap::slack);
    };
    std::size_t seen = first;
    std::size_t hidden = stops_.size() - 1;
    if (is_short_cut(stops_[hidden])) return hidden;
    while (hidden - seen > 1) {
        const std::size_t middle = seen + (hidden - seen) / 2;
        (is_short_cut(stops_[middle]) ? seen : hidden) = middle;
    }
    // An agent that is at a stop, as nearly as matters, heads for the next.
    const bool there = squared(stops_[seen].point - from.point) <= physics::squared(Roadmap::slack);
    return there && seen + 1 < stops_.size() ? seen + 1 : seen;
}

void Router::plot(Point from, Point goal, std::size_t most_points, std::vector<Vec2>& out) {
    const std::optional<Point> end = end_for(goal);
    if (!end) return;
    if (*end != goal && is_straight_best(ground(), from, *end, map_.radius()))
        return out.push_back(narrowed(*end));
    find_entries(from, entries_);
    find_entries(*end, exits_);
    std::optional<Link> entry;
    if (!entries_.empty() && !are_cut_off()) {
        search_.begin(map_, exits_, from);
        entry = search_.best_of(entries_);
        if (!entry) note_region();
    }
    if (!entry) {
        if (ground().line_of_walk(from, *end, map_.radius())) out.push_back(narrowed(*end));
        return;
    }
    follow(search_, entry->to, SIZE_MAX);
    stops_.push_back({*end});
    Stop at{from, entry->cost};
    for (std::size_t stop = 0; most_points != 0 && stop < stops_.size(); --most_points, ++stop) {
        stop = stop_in_sight(at, stop);
        at = stops_[stop];
        out.push_back(narrowed(at.point));
    }
}

std::optional<Point> Router::flow_waypoint(Point from, Point goal) {
    const std::optional<Point> end = end_for(goal);
    if (!end || (*end != goal && is_straight_best(ground(), from, *end, map_.radius()))) return end;
    const Point shared = flow_goal_for(*end);
    RouteSearch& flow = flow_to(shared);
    find_entries(from, entries_);
    const std::optional<Link> entry = entries_.empty() ? std::nullopt : flow.best_of(entries_);
    if (!entry) return ground().line_of_walk(from, *end, map_.radius()) ? end : std::nullopt;
    if (follow(flow, entry->to, flow_look_ahead)) {
        stops_.push_back({shared});
        stops_.push_back({*end, -ground().cost(shared, *end)});
    }
    return stops_[stop_in_sight({from, entry->cost}, 0)].point;
}

}  // namespace lockstep::navigation
