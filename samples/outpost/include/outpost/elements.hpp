#pragma once

#include <cstdint>

#include <lockstep/sim/base/entity.hpp>
#include <lockstep/sim/input/pad.hpp>
#include <lockstep/sim/math/vector.hpp>

namespace outpost {

using namespace lockstep;

struct Pad {
    Axis<-127, 127> move_x, move_y;
    Angle aim;
    bool fire = false;
    bool use = false;
    LOCKSTEP_FIELDS(move_x, move_y, aim, fire, use)
};

/// The soldier of one player slot.
struct Player {
    std::uint32_t slot = 0;
    LOCKSTEP_FIELDS(slot)
};

/// What a body is asked to do. Bodies read this and never a button.
struct Intent {
    /// In metres a second.
    Vec2 velocity;
    Angle aim;
    bool fire = false;
    bool use = false;
    LOCKSTEP_FIELDS(velocity, aim, fire, use)
};

/// Something that can be shot.
struct Health {
    std::int32_t points = 100;
    Fixed radius = 0.5_fx;
    LOCKSTEP_FIELDS(points, radius)
};

struct Weapon {
    std::int32_t damage = 20;
    Fixed range = 40;
    /// The most that a shot strays to either side.
    Angle spread = 3_deg;
    std::uint8_t reload_ticks = 3;
    std::uint8_t cooldown = 0;
    LOCKSTEP_FIELDS(damage, range, spread, reload_ticks, cooldown)
};

/// Blows up when its health is gone.
struct Explosive {
    std::int32_t damage = 60;
    Fixed radius = 4;
    LOCKSTEP_FIELDS(damage, radius)
};

struct Damage {
    std::int32_t points = 0;
    LOCKSTEP_FIELDS(points)
};

struct Died {};

}  // namespace outpost
