#pragma once

/// The innermost loops of physics, once in plain C++ and once for each set of vector instructions. All give
/// exactly the same answers, so no hash depends on the processor.

#include <cstdint>
#include <span>
#include <vector>

#include "physics/geometry.hpp"

namespace lockstep::physics {

/// Circles in a grid's order, with an array for each field. Each array may be read `padding` past its end.
/// Two centres are less than 2^31 apart on each axis, and so is the sum of two reaches.
struct DiscArrays {
    static constexpr std::uint32_t padding = 16;

    const std::int32_t* x = nullptr;
    const std::int32_t* y = nullptr;
    const std::int32_t* reach = nullptr;
    /// By which the owner knows each.
    const std::int32_t* index = nullptr;
    /// Only in a grid for queries.
    const Layers* layers = nullptr;
};

static_assert(limits::coordinate <= 16'000,
              "a query's point may be 16,384 m out, and a disc's centre half a move beyond the world");

/// A stretch of those arrays.
struct Places {
    std::uint32_t first = 0;
    std::uint32_t end = 0;
};

struct Pair {
    std::uint32_t first = 0;
    std::uint32_t second = 0;
};

/// One disc, and those that it is tested against. There is at least one.
struct Scan {
    std::uint32_t place = 0;
    Places others;
};

struct Kernels {
    /// The most places for which a kernel returns a bit each. The lowest bit is the first's.
    static constexpr std::uint32_t most_places = 32;

    const char* name;
    /// Writes the indexes of each two discs that overlap, the lower first, and returns the end. It may write
    /// `padding` more.
    Pair* (*overlaps)(const DiscArrays& discs, std::span<const Scan> scans, Pair* out);
    /// The discs of `mask` whose centre is at a squared distance of `limit` or less.
    std::uint32_t (*near)(const DiscArrays& discs, Places places, Layers mask, Point centre,
                          std::uint64_t limit);
    /// The discs of `mask` that the segment's line touches, and those that it misses by a few steps of
    /// `Fixed`.
    std::uint32_t (*on_line)(const DiscArrays& discs, Places places, Layers mask, const Segment& segment);
};

/// Those that this build has and this processor runs: the plain ones first, and the fastest last.
std::vector<Kernels> usable_kernels();
/// The same without the plain ones.
std::vector<Kernels> vector_kernels();

}  // namespace lockstep::physics
