#pragma once

#include <array>
#include <cstdint>

#include <outpost/bodies.hpp>

#include <lockstep/sim/content.hpp>

namespace outpost {

/// Opens and closes when used, through the state `open`, and swings its bone `leaf` to match.
struct Door {
    struct Spec {
        /// On each tick.
        Angle swing = 15_deg;
        LOCKSTEP_FIELDS(swing)
    };

    Angle angle;
    bool locked = false;
    /// While it swings, using it does nothing.
    bool swinging = false;
    LOCKSTEP_FIELDS(angle, locked, swinging)
};

/// Spawns this many of `resource` around itself at the start.
struct Crowd {
    struct Spec {
        ResourceRef resource;
        std::uint16_t count = 10;
        Fixed radius = 5;
        LOCKSTEP_FIELDS(resource, count, radius)
    };
};

/// Strolls about with no physics, less often updated the farther it is from the players.
struct Wanderer {
    struct Spec {
        /// In metres a second.
        Fixed speed = 1.2_fx, flee_speed = 4;
        Fixed roam = 6;
        /// A `Crowd` gives each of its members one of these.
        std::array<Name, 8> looks{};
        LOCKSTEP_FIELDS(speed, flee_speed, roam, looks)
    };

    Vec2 home, goal;
    LOCKSTEP_FIELDS(home, goal)
};

/// Sent to the wanderers around an explosion.
struct Scare {
    Vec2 from;
    LOCKSTEP_FIELDS(from)
};

}  // namespace outpost
