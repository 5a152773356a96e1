#pragma once

#include <cstdint>

#include <outpost/bodies.hpp>

#include <lockstep/sim/content.hpp>
#include <lockstep/sim/physics.hpp>

namespace outpost {

/// Players are blue.
enum class Team : std::uint32_t { none, blue, red };
LOCKSTEP_ENUM(Team, none, blue, red)

/// The bits of `Collider::layers`.
namespace layer {
inline constexpr Layers wall = wall_layer, door = 2, prop = 4, blue = 8, red = 16;
inline constexpr Layers all = wall | door | prop | blue | red;
inline constexpr Layers opaque = wall | door;

constexpr Layers of(Team team) { return team == Team::blue ? blue : team == Team::red ? red : prop; }
constexpr Layers enemies_of(Team team) { return team == Team::blue ? red : team == Team::red ? blue : 0; }
}  // namespace layer

/// The height above the ground at which everyone looks and shoots. A lower wall is cover for neither.
inline constexpr Fixed eye_height = 1;

/// Decides the collider's layer, and so whom the entity's shots pass and whom it attacks.
struct Side {
    Team team = Team::none;
    LOCKSTEP_FIELDS(team)
};

/// Counts up what was taken, so that a change of `points` first shows in the hash when it changes a death.
struct Health {
    struct Spec {
        std::uint16_t points = 100;
        /// Taken off each blow.
        std::uint16_t armour = 0;
        /// Between the last blow and death.
        std::uint16_t fuse_ticks = 0;
        /// Whether it stays in the world when dead, in the state `destroyed`.
        bool wreck = false;
        /// Spawned where it dies.
        ResourceRef remains;
        LOCKSTEP_FIELDS(points, armour, fuse_ticks, wreck, remains)
    };

    std::uint16_t damage = 0;
    /// The ticks left in the state `hit`.
    std::uint16_t flinch = 0;
    LOCKSTEP_FIELDS(damage, flinch)
};

inline constexpr Fixed widest_spread = 10;

struct Weapon {
    struct Spec {
        std::uint16_t damage = 20;
        std::uint16_t reload_ticks = 3;
        Fixed range = 30;
        /// Spreads are metres aside for each metre ahead. Each shot adds `kick`, and each tick takes
        /// `recovery`.
        Fixed least_spread = 0.015625_fx, most_spread = 0.125_fx, kick = 0.03125_fx, recovery = 0.0078125_fx;
        /// If it is not 0, shots explode where they land.
        Fixed blast_radius;
        LOCKSTEP_FIELDS(damage, reload_ticks, range, least_spread, most_spread, kick, recovery, blast_radius)
    };

    /// Beyond the least.
    Fixed spread;
    std::uint32_t cooldown = 0;

    void validate() const {
        if (spread < -widest_spread || spread > widest_spread) throw Error("its spread is out of range");
    }
    LOCKSTEP_FIELDS(spread, cooldown)
};

/// Blows up when it dies.
struct Explosive {
    struct Spec {
        std::uint16_t damage = 90;
        Fixed radius = 4;
        LOCKSTEP_FIELDS(damage, radius)
    };
};

/// Comes back after dying: at a spawn point called `at`, or else where it died.
struct Respawn {
    struct Spec {
        std::uint16_t ticks = 75;
        Name at;
        LOCKSTEP_FIELDS(ticks, at)
    };
};

/// Goes away by itself.
struct Fading {
    std::uint32_t ticks = 150;
    LOCKSTEP_FIELDS(ticks)
};

struct Damage {
    std::uint32_t points = 0;
    Entity source;
    LOCKSTEP_FIELDS(points, source)
};

struct Died {
    Entity killer;
    LOCKSTEP_FIELDS(killer)
};

struct Revive {
    ResourceRef resource;
    Pose pose;
    LOCKSTEP_FIELDS(resource, pose)
};

}  // namespace outpost
