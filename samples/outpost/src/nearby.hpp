#pragma once

#include <vector>

#include <lockstep/sim/physics.hpp>
#include <lockstep/sim/world.hpp>

namespace outpost {

/// A service that keeps the memory for range queries, so that a tick does not allocate.
class Nearby {
public:
    explicit Nearby(const lockstep::World& world) : physics_(world.service<lockstep::Physics>()) {}

    /// The result lasts until the next call.
    const std::vector<lockstep::Entity>& find(lockstep::Vec2 centre, lockstep::Fixed radius,
                                              lockstep::Layers mask) {
        physics_.overlapping(centre, radius, mask, found_);
        return found_;
    }

private:
    const lockstep::Physics& physics_;
    std::vector<lockstep::Entity> found_;
};

}  // namespace outpost
