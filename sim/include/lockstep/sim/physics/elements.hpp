#pragma once

#include <array>
#include <cstdint>

#include <lockstep/sim/base/entity.hpp>
#include <lockstep/sim/math/vector.hpp>
#include <lockstep/sim/world/states.hpp>

namespace lockstep {

/// A set of the 16 collision layers, one to a bit.
using Layers = std::uint16_t;
inline constexpr Layers all_layers = 0xFFFF;
/// The layer of every `Wall`.
inline constexpr Layers wall_layer = 1;

enum class Shape : std::uint8_t { circle, box };
LOCKSTEP_ENUM(Shape, circle, box)

/// The room that an entity takes at its `Pose`. Without a `Body` only logic can move it.
struct Collider {
    Shape shape = Shape::circle;
    /// A trigger blocks nothing, is hidden from queries, and is told who enters and leaves it.
    bool trigger = false;
    /// Two colliders meet if each one's `mask` has one of the other's `layers`.
    Layers layers = 1;
    Layers mask = all_layers;
    /// Free for the game; physics does not read it.
    std::uint16_t tag = 0;
    /// For a circle, x is the radius. For a box, half its extents along and across its heading.
    Vec2 size{0.5_fx, 0.5_fx};
    /// It reaches from `position.z` up to, but not including, `position.z + height`.
    Fixed height = 2;
    /// The `States` in which it is absent.
    std::array<Name, 2> off_in{};

    /// Whether it is present on an entity with these states, which may be null.
    bool is_on(const States* states) const {
        return states == nullptr ||
               !((off_in[0] && states->has(off_in[0])) || (off_in[1] && states->has(off_in[1])));
    }

    LOCKSTEP_FIELDS(shape, trigger, layers, mask, tag, size, height, off_in)
};

/// Makes an entity with a `Pose` and a `Collider` move, slide, push and be pushed. Logic sets its rotation.
struct Body {
    /// In metres a second. A collision changes it, and nothing else slows it.
    Vec2 velocity;
    /// In kilograms.
    Fixed mass = 1;
    /// The share of its closing speed with which it rebounds, from 0 to 1. A pair uses the larger.
    Fixed restitution;

    LOCKSTEP_FIELDS(velocity, mass, restitution)
};

/// Makes a `Body` step round others, squeeze past its own team when they block each other, and stop beside
/// those who have reached its goal. Your systems go on setting its velocity. See docs/reference/physics.md.
struct Avoidance {
    enum class Errand : std::uint8_t { none, under_way, arrived };

    /// Only those of one team squeeze past each other.
    std::uint16_t team = 0;
    /// Once it has arrived, it stands still whatever its velocity.
    Errand errand = Errand::none;
    Vec2 goal;
    /// The seconds for which it has lately been blocked.
    Fixed held_up;

    /// Says where it is bound. Naming the same point again changes nothing.
    void head_for(Vec2 point) {
        if (errand == Errand::none || goal != point) errand = Errand::under_way;
        goal = point;
    }
    bool arrived() const { return errand == Errand::arrived; }

    LOCKSTEP_FIELDS(team, errand, goal, held_up)
};
LOCKSTEP_ENUM(Avoidance::Errand, none, under_way, arrived)

/// Asks for this entity's `Collision` events.
struct CollisionReport {
    /// Gentler collisions are left out.
    Fixed min_force;

    LOCKSTEP_FIELDS(min_force)
};

/// Sent to an entity with a `CollisionReport`, at most once a step for each thing that it meets.
struct Collision {
    /// None for a wall.
    Entity other;
    /// The unit vector from `other` toward this entity.
    Vec2 normal;
    /// The closing speed, in metres a second.
    Fixed speed;
    /// In kilonewtons: the impulse, spread over one tick.
    Fixed force;

    LOCKSTEP_FIELDS(other, normal, speed, force)
};

/// Sent to a trigger when a body starts to overlap it.
struct TriggerEntered {
    Entity other;

    LOCKSTEP_FIELDS(other)
};

/// Sent to a trigger when a body no longer overlaps it, even because that body is gone.
struct TriggerLeft {
    Entity other;

    LOCKSTEP_FIELDS(other)
};

}  // namespace lockstep
