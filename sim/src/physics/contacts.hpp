#pragma once

#include "physics/body_set.hpp"
#include "physics/pairs.hpp"

namespace lockstep::physics {

/// A line that a mover must not cross, relative to another mover or to an obstacle. It is speculative: it is
/// made before the two touch, with the gap that is left, so a fast body is stopped without tunnelling.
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
void add_obstacle_contacts(const BodySet& bodies, std::span<const Pair> pairs,
                           std::vector<Contact>& contacts);
/// Writes the contacts of pairs of movers, at most one for each, and returns their number.
std::size_t find_mover_contacts(const BodySet& bodies, std::span<const Pair> pairs, Contact* out);

/// Reorders the contacts so that neighbours seldom share a mover. Each mover keeps its own in their order, so
/// no result changes. `depth_of` is working space, with a zero for each mover.
void spread_contacts(std::span<Contact> contacts, std::span<std::uint8_t> depth_of);
/// Changes the moves to respect the contacts, taken in order a few times over.
void solve_contacts(std::span<Vec2> moves, std::span<Contact> contacts);

/// Exchanges momentum at contacts, and tells the entities that asked.
class Collisions {
public:
    void begin(const World& world);
    /// Stops the two closing, or makes them rebound.
    void collide(const World& world, const BodySet& bodies, const Contact& contact);
    /// The same for each contact that pressed, in order.
    void collide_pressed(const World& world, const BodySet& bodies, std::span<const Contact> contacts);
    /// Sends the first collision with each thing, by target and then by the other, walls first.
    void send(World& world);

private:
    struct Report {
        Entity target;
        /// Tells the other things apart: a wall's number, or an entity's index above those.
        std::uint32_t source = 0;
        Collision collision;
    };

    void report(const World& world, Entity target, std::uint32_t wall, const Collision& collision);

    bool wanted_ = false;
    std::vector<Report> reports_;
    RadixSort<Report> sort_;
};

}  // namespace lockstep::physics
