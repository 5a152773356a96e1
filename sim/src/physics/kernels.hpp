#pragma once

/// The innermost loops of physics, once in plain C++ and once for each set of vector instructions. All give
/// exactly the same answers, so no hash depends on the processor.

#include <array>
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

    /// Orders pairs by the first, and then by the second.
    std::uint64_t key() const { return std::uint64_t{first} << 32 | second; }
};

/// One disc, and those that it is tested against. There is at least one.
struct Scan {
    std::uint32_t place = 0;
    Places others;
};

struct Bounds {
    Point low;
    Point high;
};

/// Searches for the nearest disc that go through a grid together, one to a lane, as a ray tracer's packet
/// does.
struct Packet {
    static constexpr std::uint32_t most = 8;
    static constexpr Raw nothing = INT64_MAX;
    using Lanes = std::array<Raw, most>;

    /// Of two discs that are equally near, the lower key wins.
    static Raw key_of(const DiscArrays& discs, std::uint32_t place) {
        return Raw{discs.index[place]} << 32 | place;
    }

    Lanes x{};
    Lanes y{};
    /// The index of a disc to leave out, or -1.
    Lanes ignored{};
    /// The squared distance and the key of the best so far. A lane beyond `count` has -1 for the first.
    Lanes square{-1, -1, -1, -1, -1, -1, -1, -1};
    Lanes key{};
    std::uint32_t count = 0;
    Layers mask = 0;
};

/// Some contacts, with the moves of their two. Each array may be used `padding` past `count`.
struct ContactArrays {
    static constexpr std::size_t most = 255;
    static constexpr std::size_t padding = 9;
    template <class T>
    using Array = std::array<T, most + padding>;

    /// Two 32-bit numbers that are copied as one. It has no constructor, so that the arrays need none.
    struct Two {
        std::int32_t first;
        std::int32_t second;
    };

    Array<Two> normal;
    Array<Two> gap_and_share;
    Array<Two> move;
    Array<Two> other;
    /// What the kernel finds.
    Array<Raw> length;
    std::size_t count = 0;
};

struct Kernels {
    /// The most places for which a kernel returns a bit each. The lowest bit is the first's.
    static constexpr std::uint32_t most_places = 32;

    const char* name;
    /// Writes the indexes of each two discs that overlap, the lower first, and returns the end. It may write
    /// `padding` more.
    Pair* (*overlaps)(const DiscArrays& discs, std::span<const Scan> scans, Pair* out);
    /// Takes the normals for offsets of less than 2^30, and gives their `polar` units and lengths.
    void (*orient)(ContactArrays& contacts);
    /// Takes out of the moves the depth by which each two would overlap, shared by mass, and gives it as the
    /// length.
    void (*relax)(ContactArrays& contacts);
    /// A bit for each lane to which the bounds are no farther than its best.
    std::uint32_t (*reaching)(const Packet& packet, const Bounds& bounds);
    /// Lets the lanes take what is better among these discs. Lanes without a bit in `wanted` would find
    /// nothing.
    void (*closest)(const DiscArrays& discs, std::span<const Places> runs, std::uint32_t wanted,
                    Packet& packet);
    /// The discs of `mask` that the segment's line touches, and those that it misses by a few steps of
    /// `Fixed`.
    std::uint32_t (*on_line)(const DiscArrays& discs, Places places, Layers mask, const Segment& segment);
};

/// Those that this build has and this processor runs: the plain ones first, and the fastest last.
std::vector<Kernels> usable_kernels();
/// The same without the plain ones.
std::vector<Kernels> vector_kernels();

}  // namespace lockstep::physics
