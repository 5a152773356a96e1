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
    /// On the first of a level: how many, from this one on, share no mover.
    std::uint8_t level_size = 1;

    /// With an obstacle, the same one twice.
    std::array<std::uint32_t, 2> movers() const { return {mover, with_obstacle ? mover : other}; }
};

/// These write at most one contact for each pair, and return the end. `own` are one mover's pairs with
/// obstacles.
Contact* find_obstacle_contacts(const BodySet& bodies, std::span<const Pair> own, Contact* out);
Contact* find_mover_contacts(const Kernels& kernels, const BodySet& bodies, std::span<const Pair> pairs,
                             Contact* out);

/// Reorders the contacts into levels, in which no two share a mover. Each mover keeps its own in their order,
/// so no result changes. `depth_of` is working space, with a zero for each mover.
void spread_contacts(std::span<Contact> contacts, std::span<std::uint8_t> depth_of);
/// Changes the moves to respect the contacts, taken in order a few times over.
void solve_contacts(const Kernels& kernels, std::span<Vec2> moves, std::span<Contact> contacts);

/// Exchanges momentum at contacts, and tells the entities that asked.
class Collisions {
public:
    /// `wanted` tells whether any entity asks.
    void begin(bool wanted);
    /// Takes over what `other` has to report.
    void add(const Collisions& other);
    /// Stops the two from closing, or makes them rebound.
    void collide(const World& world, const BodySet& bodies, const Contact& contact);
    /// Does so for each contact that pressed, in order.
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

    struct Pressed {
        const Contact* contact;
        Body* body;
        /// Null for an obstacle.
        Body* other;
    };

    static Pressed bodies_of(const Mover* movers, const Contact& contact);

    void collide(const World& world, const BodySet& bodies, const Pressed& pressed);
    /// `own` is the change in the mover's speed.
    void report_both(const World& world, const BodySet& bodies, const Contact& contact, Raw closing, Raw own);
    void report(const World& world, Entity target, std::uint32_t wall, const Collision& collision);

    bool wanted_ = false;
    std::vector<Report> reports_;
    detail::RadixSort<Report> sort_;
};

}  // namespace lockstep::physics
