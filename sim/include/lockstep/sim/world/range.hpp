#pragma once

#include <lockstep/sim/math/pose.hpp>
#include <lockstep/sim/world.hpp>

namespace lockstep {

/// Sends `event`, in iteration order, to each entity that has `Required` and a `Pose` within `radius` of
/// `centre`, the edge included. It looks at every such entity; among many, a physics query finds those with
/// colliders faster.
template <class... Required, class Event>
void send_in_range(World& world, Vec3 centre, Fixed radius, const Event& event) {
    const Wide reach = square(radius);
    world.each<const Pose, const Required...>([&](Entity id, const Pose& pose, const Required&...) {
        if (distance_squared(centre, pose.position) <= reach) world.send(id, event);
    });
}

}  // namespace lockstep
