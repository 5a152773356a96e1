#include "navigation/route_search.hpp"

#include <tuple>

namespace lockstep::navigation {

bool RouteSearch::Open::before(const Open& other) const {
    return std::tie(estimate, place.y, place.x) < std::tie(other.estimate, other.place.y, other.place.x);
}

void RouteSearch::begin(Roadmap& map, std::span<const Link> exits, std::optional<Point> start) {
    map_ = &map;
    start_ = start;
    if (++search_ >> 31 != 0) {
        visits_.clear();
        search_ = 1;
    }
    frontier_.clear();
    for (const Link exit : exits) offer(exit.to, exit.to, exit.cost);
}

void RouteSearch::offer(Node node, Node next, Raw cost) {
    if (node >= visits_.size()) visits_.resize(map_->size());
    Visit& visit = visits_[node];
    if (visit.search == search_ && (visit.settled != 0 || visit.cost <= cost)) return;
    visit = {cost, next, search_ & INT32_MAX, 0};
    const Point place = map_->place(node);
    const Raw rest = start_ ? map_->ground().least_cost(physics::root(squared(place - *start_))) : 0;
    frontier_.push({cost + rest, place, node});
}

// No place that is still open can give a way that is cheaper than its estimate. So the search stops there,
// and not when every entry is settled: one that is cut off from the goal would make it flood the map.
std::optional<Roadmap::Link> RouteSearch::best_of(std::span<const Link> entries) {
    std::optional<Link> best;
    const auto choose = [&] {
        best.reset();
        for (const Link entry : entries) {
            if (is_settled(entry.to) && (!best || entry.cost + cost(entry.to) < best->cost))
                best = {entry.to, entry.cost + cost(entry.to)};
        }
    };
    choose();
    while (!frontier_.empty() && (!best || frontier_.first().estimate <= best->cost)) {
        const Node node = frontier_.pop().node;
        // A place that is offered a better cost is pushed again, and its older entries are skipped here.
        if (visits_[node].settled != 0) continue;
        visits_[node].settled = 1;
        for (const Link link : map_->links(node)) {
            if (link.cost >= 0) offer(link.to, node, cost(node) + link.cost);
        }
        if (std::any_of(entries.begin(), entries.end(), [&](Link entry) { return entry.to == node; }))
            choose();
    }
    return best;
}

}  // namespace lockstep::navigation
