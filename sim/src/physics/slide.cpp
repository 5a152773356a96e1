#include "physics/slide.hpp"

#include <utility>

namespace lockstep::physics {
namespace {

/// Two steps more than is needed, so that rounding cannot leave it still closing.
Point turned_along(Point move, Point normal) { return move + scaled(normal, 2 - along(move, normal)); }

// Where two faces join, a body meets the face of one and the hidden end of the other at the same moment. The
// real one is that whose turn takes the body past the other, or else that which is a face and no corner.
std::optional<Slide::Turn> first_turn(const BodySet& bodies, std::span<const Pair> pairs,
                                      const ConvexShape& shape, Point move, Raw slop) {
    const auto hides = [&](const Slide::Turn& one, const Slide::Turn& other) {
        ConvexShape there = shape;
        const Point gone = scaled(move, one.impact.time);
        there.centre = there.centre + gone;
        return !sweep(there, turned_along(move - gone, one.impact.normal),
                      bodies.obstacles[other.obstacle].shape, slop);
    };
    const auto is_face = [&](const Slide::Turn& one) {
        const Point local = bodies.obstacles[one.obstacle].shape.local(one.impact.normal);
        return std::min(std::abs(local.x), std::abs(local.y)) <= 1;
    };
    std::optional<Slide::Turn> first;
    for (const Pair pair : pairs) {
        const Obstacle& obstacle = bodies.obstacles[pair.second];
        const std::optional<Impact> impact =
            obstacle.trigger ? std::nullopt : sweep(shape, move, obstacle.shape, slop);
        if (!impact) continue;
        const Slide::Turn turn{pair.second, *impact};
        if (!first) {
            first = turn;
            continue;
        }
        const Raw earliest = std::min(impact->time, first->impact.time);
        bool replaces = impact->time < first->impact.time;
        if (rough_length(scaled(move, impact->time - first->impact.time)) <= sweep_tolerance) {
            const std::pair claim(hides(turn, *first), is_face(turn));
            const std::pair standing(hides(*first, turn), is_face(*first));
            if (claim != standing) replaces = claim > standing;
        }
        if (replaces) first = turn;
        first->impact.time = earliest;
    }
    return first;
}

}  // namespace

Slide slide(const BodySet& bodies, std::span<const Pair> pairs, Raw slop) {
    const Mover& mover = bodies.movers[pairs.front().first];
    ConvexShape shape = mover.shape();
    Point rest = widened(bodies.moves[pairs.front().first]);
    Slide way;
    while (way.turn_count < way.turn_list.size()) {
        std::optional<Slide::Turn> turn = first_turn(bodies, pairs, shape, rest, slop);
        const Point gone = scaled(rest, turn ? turn->impact.time : unit_one);
        if (turn) turn->impact.gap -= along(way.move, turn->impact.normal);
        shape.centre = shape.centre + gone;
        way.move = way.move + gone;
        if (!turn) break;
        rest = turned_along(rest - gone, turn->impact.normal);
        if (way.turn_count != 0)
            turn->impact.time += unscaled((unit_one - turn->impact.time) * way.turns().back().impact.time);
        way.turn_list[way.turn_count++] = *turn;
    }
    return way;
}

}  // namespace lockstep::physics
