#include "physics/triggers.hpp"

namespace lockstep::physics {
namespace {

/// Sends an event for each of `visits` that `from` lacks. Both are sorted, so one pass over each does.
template <class Event>
void send_for_missing(World& world, std::span<const TriggerVisit> visits,
                      std::span<const TriggerVisit> from) {
    auto other = from.begin();
    for (const TriggerVisit& visit : visits) {
        while (other != from.end() && *other < visit) ++other;
        if (other == from.end() || *other != visit) world.send(visit.trigger, Event{visit.body});
    }
}

/// Both have moved already.
bool visits_trigger(const Mover& mover, Vec2 moved, const Obstacle& trigger) {
    ConvexShape shape = mover.shape();
    if (separation(shape, trigger.shape).gap < 0) return true;
    const Point move = widened(moved) - trigger.moved;
    shape.centre = clamped(shape.centre - move, world_edge);
    // A body that only grazes it must not count.
    return sweep(shape, move, trigger.shape, sweep_tolerance) && separation(shape, trigger.shape).gap >= 0;
}

}  // namespace

void Triggers::update(World& world, const BodySet& bodies, std::span<const Pair> pairs) {
    now_.clear();
    for (const Pair pair : pairs) {
        const Mover& mover = bodies.movers[pair.first];
        const Obstacle& obstacle = bodies.obstacles[pair.second];
        if (obstacle.trigger && visits_trigger(mover, bodies.moves[pair.first], obstacle))
            now_.push_back({obstacle.entity, mover.entity()});
    }
    sort_(now_, [](const TriggerVisit& visit) {
        return std::uint64_t{visit.trigger.index} << 32 | visit.body.index;
    });
    std::vector<TriggerVisit>& before = world.global<TriggerVisits>().inside;
    send_for_missing<TriggerLeft>(world, before, now_);
    send_for_missing<TriggerEntered>(world, now_, before);
    before.swap(now_);
}

}  // namespace lockstep::physics
