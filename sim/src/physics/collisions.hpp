#pragma once

#include "physics/contacts.hpp"

namespace lockstep::physics {

/// Exchanges momentum at contacts, and tells the entities that asked.
class Collisions {
public:
    void begin(const World& world);
    /// Stops the two closing, or makes them rebound.
    void collide(const World& world, const Stage& stage, const Contact& contact);
    /// The same for each contact that pressed, in order.
    void collide_pressed(const World& world, const Stage& stage, std::span<const Contact> contacts);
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
    std::vector<Report> spare_;
};

}  // namespace lockstep::physics
