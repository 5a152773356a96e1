#pragma once

#include "physics/body_set.hpp"
#include "physics/pairs.hpp"

namespace lockstep::physics {

struct TriggerVisit {
    Entity trigger;
    Entity body;

    friend auto operator<=>(const TriggerVisit&, const TriggerVisit&) = default;

    LOCKSTEP_FIELDS(trigger, body)
};

/// The global that says who is in which trigger.
struct TriggerVisits {
    /// Ascending.
    std::vector<TriggerVisit> inside;

    LOCKSTEP_FIELDS(inside)
};

class Triggers {
public:
    /// Finds who is inside among pairs of a mover and an obstacle, and sends an event for each change. A body
    /// that has gone right through a trigger counts as inside for this one step.
    void update(World& world, const BodySet& bodies, std::span<const Pair> pairs);

private:
    std::vector<TriggerVisit> now_;
    detail::RadixSort<TriggerVisit> sort_;
};

}  // namespace lockstep::physics
