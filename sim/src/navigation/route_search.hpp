#pragma once

#include <optional>

#include <lockstep/sim/navigation/search.hpp>

#include "navigation/roadmap.hpp"

namespace lockstep::navigation {

/// A best-first search of a `Roadmap` from a goal outwards, which can be paused. Places settle in one order
/// whoever asks, so no question changes the answer to another.
class RouteSearch {
public:
    using Node = Roadmap::Node;
    using Link = Roadmap::Link;

    /// `exits` are the places from which the goal is in line of walk. With a start this is A*, and without
    /// one Dijkstra's search, which serves every start.
    void begin(Roadmap& map, std::span<const Link> exits, std::optional<Point> start);
    /// The one of `entries` by which the way is cheapest, with the cost of all of it. Ties go to the first.
    std::optional<Link> best_of(std::span<const Link> entries);

    bool is_settled(Node node) const {
        return node < visits_.size() && visits_[node].search == search_ && visits_[node].settled;
    }
    /// The two are for a settled place. The last of a way is its own next.
    Raw cost(Node node) const { return visits_[node].cost; }
    Node next(Node node) const { return visits_[node].next; }

private:
    struct Visit {
        Raw cost = 0;
        Node next = 0;
        /// The search that wrote this, which saves clearing them all.
        std::uint32_t search : 31 = 0;
        std::uint32_t settled : 1 = 0;
    };
    struct Open {
        Raw estimate;
        Point place;
        Node node;

        bool before(const Open& other) const;
    };

    void offer(Node node, Node next, Raw cost);

    Roadmap* map_ = nullptr;
    std::optional<Point> start_;
    std::uint32_t search_ = 0;
    std::vector<Visit> visits_;
    detail::Frontier<Open> frontier_;
};

}  // namespace lockstep::navigation
