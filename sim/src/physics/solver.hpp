#pragma once

#include "physics/contacts.hpp"
#include "physics/crowd.hpp"
#include "physics/islands.hpp"

namespace lockstep::physics {

/// Turns a step's pairs into contacts and solves them, with a task for each group of `Islands`.
class Solver {
public:
    /// Forgets the last step's contacts. `reported` tells whether any entity asks for its collisions.
    void begin(const World& world, std::size_t movers, bool reported);
    /// Shortens and turns the moves to fit. The contacts of the step's earlier calls stay.
    void solve(const World& world, const Kernels& kernels, BodySet& bodies, const Crowd& crowd,
               std::span<const PartResult<PairList>> mover_pairs, std::span<const Pair> obstacle_pairs);
    /// Changes the velocities of those that pressed on something, and gives `all` what is to be reported.
    void collide(const World& world, const BodySet& bodies, Collisions& all);

private:
    struct alignas(64) Group {
        /// Its contacts, which lie in `contacts_` with room for one to each pair.
        Contact* first = nullptr;
        Contact* end = nullptr;
        /// Those that meet later than the start of the step, while they are sorted.
        std::vector<Contact> late;
        detail::RadixSort<Contact> sort;
        Collisions collisions;
    };

    /// Returns the number of contacts, which are then at the start of `contacts_`.
    std::size_t merge_groups();
    /// The first group begins with the `known` contacts that are there.
    void place_groups(std::span<const Pair> obstacle_pairs, std::size_t known);
    void order_contacts(Group& group);

    Islands islands_;
    std::vector<Group> groups_;
    std::uint32_t group_count_ = 0;
    bool has_solved_ = false;
    std::vector<Contact> contacts_;
    std::vector<std::uint8_t> contact_depths_;
};

}  // namespace lockstep::physics
