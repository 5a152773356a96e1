#pragma once

#include <mutex>
#include <vector>

#include <lockstep/sim/physics.hpp>
#include <lockstep/sim/world.hpp>

namespace outpost {

/// A service that keeps the memory for range queries, so that a tick does not allocate.
class Nearby {
public:
    explicit Nearby(const lockstep::World& world) : physics_(world.service<lockstep::Physics>()) {}

    /// Calls `visit(entity)` for each that overlaps the circle. Chunks of a parallel loop take turns.
    template <class Visit>
    void each(lockstep::Vec2 centre, lockstep::Fixed radius, lockstep::Layers mask, Visit visit) {
        const std::lock_guard alone(mutex_);
        physics_.overlapping(centre, radius, mask, found_);
        for (const lockstep::Entity entity : found_) visit(entity);
    }

private:
    const lockstep::Physics& physics_;
    std::mutex mutex_;
    std::vector<lockstep::Entity> found_;
};

}  // namespace outpost
