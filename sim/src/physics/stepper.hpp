#pragma once

#include <lockstep/sim/physics.hpp>

#include "physics/contacts.hpp"
#include "physics/crowd.hpp"
#include "physics/triggers.hpp"

namespace lockstep::physics {

/// The system "physics". It keeps only working space from one step to the next. A step:
///
/// 1. plans each body's move from its velocity (`BodySet::gather`), and steers those that avoid others
/// (`Crowd`);
/// 2. finds what each move may meet, and shortens and turns the moves to fit (`find_contacts`,
///    `solve_contacts`);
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
    void find_contacts(const World& world);
    void add_mover_contacts(const World& world, std::span<const Pair> pairs);
    void order_contacts();
    void find_mover_pairs(const World& world);
    void find_obstacles();

    bool any_strayed(const World& world) const;
    void limit_moves(bool last_round);
    void keep_off_obstacles(const World& world, std::span<const Pair> obstacles);

    Kernels kernels_ = usable_kernels().back();
    BodySet bodies_;
    Grids grids_;
    /// The moves for which the pairs were found.
    std::vector<Vec2> planned_;
    PairList mover_pairs_;
    PerPart<PairList> part_pairs_;
    PairList obstacle_pairs_;
    std::vector<Contact> contacts_;
    /// Those that meet later than the start of the step, while they are sorted.
    std::vector<Contact> late_contacts_;
    RadixSort<Contact> sort_contacts_;
    std::vector<std::uint8_t> contact_depths_;
    Collisions collisions_;
    Triggers triggers_;
    Crowd crowd_;
};

}  // namespace lockstep::physics
