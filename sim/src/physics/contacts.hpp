#pragma once

#include "physics/pairs.hpp"
#include "physics/stage.hpp"

namespace lockstep::physics {

/// A line that a mover must not cross, relative to another mover or to an obstacle.
struct Contact {
    std::uint32_t mover = 0;
    std::uint32_t other = 0;
    /// Toward the mover, as a direction with `unit_bits`.
    Vec2 normal;
    /// How far the two may close. A negative gap parts them.
    std::int32_t gap = 0;
    /// The mover's part of any correction, out of `unit_one`.
    std::int32_t share = unit_one;
    /// When in the step they meet, out of 255.
    std::uint8_t time = 0;
    bool with_obstacle = false;
    /// Whether it has had to hold them apart.
    bool pressed = false;

    /// With an obstacle, the same one twice.
    std::array<std::uint32_t, 2> movers() const { return {mover, with_obstacle ? mover : other}; }
};

/// Adds the contacts of pairs of a mover and an obstacle.
void add_obstacle_contacts(const Stage& stage, std::span<const Pair> pairs, std::vector<Contact>& contacts);
/// Adds the contacts of pairs of movers.
void add_mover_contacts(const Stage& stage, std::span<const Pair> pairs, std::vector<Contact>& contacts);

/// Changes the moves to respect the contacts, taken in order a few times over.
void relax(std::span<Mover> movers, std::span<Contact> contacts);

}  // namespace lockstep::physics
