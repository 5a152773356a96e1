#pragma once

#include <lockstep/sim/physics.hpp>

#include "physics/solver.hpp"
#include "physics/triggers.hpp"

namespace lockstep::physics {

/// The system "physics". It keeps only working space from one step to the next. A step:
///
/// 1. plans each body's move from its velocity (`BodySet::gather`), and steers those that avoid others
///    (`Crowd`);
/// 2. finds what each move may meet, and shortens and turns the moves to fit (`Solver`);
/// 3. changes the velocities of those that pressed on something (`Collisions`);
/// 4. sweeps each final move against the obstacles once more (`slide`);
/// 5. moves the bodies, and sends the events.
class Stepper {
public:
    Stepper(const WallTree& walls, std::uint32_t tick_rate, Fixed cell_size)
        : bodies_(walls, tick_rate), grids_(cell_size) {}

    /// `discs` is working space.
    void step(World& world, std::vector<Disc>& discs);

private:
    void find_pairs(const World& world, std::vector<Disc>& discs);
    void find_mover_pairs(const World& world);
    void find_obstacles();
    /// In no order, as the parts of the search found them.
    std::span<PartResult<PairList>> mover_pairs() {
        return std::span(mover_pairs_).first(parts_for(bodies_.movers.size()));
    }

    bool any_strayed(const World& world) const;
    void limit_moves(bool last_round);
    void keep_off_obstacles(const World& world, std::span<const Pair> obstacles);

    Kernels kernels_ = usable_kernels().back();
    BodySet bodies_;
    Grids grids_;
    /// The moves for which the pairs were found.
    std::vector<Vec2> planned_;
    PerPart<PairList> mover_pairs_;
    PairList obstacle_pairs_;
    Solver solver_;
    Collisions collisions_;
    Triggers triggers_;
    Crowd crowd_;
};

}  // namespace lockstep::physics
