#pragma once

#include "base/radix_sort.hpp"
#include "physics/grid.hpp"

namespace lockstep::physics {

/// Pairs of things that may meet. What is in the list, and its sorted order, never depend on the grid.
class PairList {
public:
    /// Empties the list. It throws `Error` when it grows past the limit for this many bodies.
    void reset(std::size_t bodies);
    void add(Pair pair);
    /// Adds each two discs of one grid that overlap, the earlier of which is among the places from `first` up
    /// to `last`.
    void add_overlaps_within(const Kernels& kernels, const Grid& grid, std::size_t first, std::size_t last);
    /// Adds each two discs of different grids that overlap. Both of these put the lower index first.
    void add_overlaps_across(const Grids& grids);
    void sort();
    /// Throws that `Error` if `count` pairs would be too many.
    void expect_room_for(std::size_t count) const;

    std::span<const Pair> all() const { return {pairs_.data(), count_}; }

private:
    void make_room(std::size_t more);

    /// Longer than `count_`, so that a scan can write a pair before it knows whether to keep it.
    std::vector<Pair> pairs_;
    detail::RadixSort<Pair> sort_;
    std::size_t count_ = 0;
    std::size_t limit_ = 0;
};

}  // namespace lockstep::physics
