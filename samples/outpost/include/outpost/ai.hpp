#pragma once

#include <cstdint>

#include <outpost/bodies.hpp>

namespace outpost {

/// Whatever the task, the AI shoots at the enemies that it sees.
enum class Task : std::uint32_t {
    /// Stay, or man a free gun nearby.
    hold,
    /// Go to `goal`.
    move,
    /// Seek out the nearest enemy; with none in reach, go to `goal`.
    hunt,
    /// Stay near `target`.
    follow,
    /// Go to `target` and use it.
    use,
};
LOCKSTEP_ENUM(Task, hold, move, hunt, follow, use)

/// An event for anything that has a `Duty`, and a player's command to the squad.
struct Order {
    Task kind = Task::hold;
    Vec2 goal;
    Entity target;
    LOCKSTEP_FIELDS(kind, goal, target)
};

/// The order that the AI follows, and whom it is fighting.
struct Duty {
    struct Spec {
        Fixed sight = 22;
        /// It stops advancing on an enemy that it sees this near.
        Fixed engage = 14;
        /// How far off a hunter senses enemies.
        Fixed hunt_range = 200;
        /// How far a holder walks to man a gun.
        Fixed gun_range = 6;
        /// The most that its aim is off.
        Angle aim_error = 4_deg;
        LOCKSTEP_FIELDS(sight, engage, hunt_range, gun_range, aim_error)
    };

    Order order;
    Entity enemy;
    LOCKSTEP_FIELDS(order, enemy)
};

}  // namespace outpost
