#pragma once

/// What can be driven: soldiers, mounted guns and tanks.

#include <cstdint>

#include <lockstep/sim/base/entity.hpp>
#include <lockstep/sim/base/types.hpp>
#include <lockstep/sim/math/vector.hpp>

namespace outpost {

using namespace lockstep;

/// What a body is asked to do. Bodies read this and never a button, so players and the AI drive them alike.
struct Intent {
    /// For a soldier, in metres a second.
    Vec2 velocity;
    /// For a tank, each from -1 to 1. Positive steering turns right.
    Fixed throttle, steering;
    /// Counts for one tick. A gun or a tank that uses itself is left.
    Entity use;
    Angle aim;
    bool fire = false;
    /// Whether a soldier keeps facing `aim` rather than the way it walks.
    bool aiming = true;
    LOCKSTEP_FIELDS(velocity, throttle, steering, use, aim, fire, aiming)
};

struct Soldier {
    struct Spec {
        /// In metres a second.
        Fixed speed = 5;
        LOCKSTEP_FIELDS(speed)
    };
};

/// Something that a soldier within `range` of its centre may use.
struct Usable {
    struct Spec {
        Fixed range = 2;
        LOCKSTEP_FIELDS(range)
    };
};

/// Sent to a `Usable`.
struct Used {
    Entity by;
    LOCKSTEP_FIELDS(by)
};

/// Takes the soldier who uses it on board, and is then driven by that soldier's driver.
struct Seat {
    struct Spec {
        /// From the bone `turret`.
        Vec3 offset;
        /// Where the soldier gets out, from the entity.
        Vec3 exit;
        /// An enclosed soldier is in the state `inside`, and out of harm's way.
        bool enclosed = false;
        LOCKSTEP_FIELDS(offset, exit, enclosed)
    };
};

/// Turns the bone `turret` toward the intent's aim. A weapon fires along it.
struct Turret {
    struct Spec {
        /// On each tick.
        Angle turn = 8_deg;
        /// To either side of the entity's heading.
        Angle arc = 180_deg;
        LOCKSTEP_FIELDS(turn, arc)
    };
};

struct Tank {
    struct Spec {
        /// In metres a second.
        Fixed speed = 7;
        /// In metres a second, on each tick.
        Fixed acceleration = 0.5_fx;
        /// On each tick.
        Angle turn = 4_deg;
        /// The points that a collision takes, for each kilonewton.
        Fixed ram_damage = 15;
        LOCKSTEP_FIELDS(speed, acceleration, turn, ram_damage)
    };
};

}  // namespace outpost
