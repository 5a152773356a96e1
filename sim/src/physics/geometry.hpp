#pragma once

/// Shapes on raw integers. Every input is clamped so that no sum or product below passes 64 bits.

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstdlib>
#include <optional>

#include <lockstep/sim/base/limits.hpp>
#include <lockstep/sim/math/pose.hpp>
#include <lockstep/sim/math/wall.hpp>
#include <lockstep/sim/physics/elements.hpp>

namespace lockstep::physics {

/// A length in steps of `Fixed`, with room for products.
using Raw = std::int64_t;

inline constexpr Raw metre = Fixed::raw_one;
inline constexpr Raw world_edge = limits::coordinate * metre;
inline constexpr Raw smallest_size = metre / 64;
inline constexpr Raw largest_size = 4096 * metre;
/// Directions have 30 fraction bits, which keeps the far end of the longest wall in place.
inline constexpr int unit_bits = 30;
inline constexpr Raw unit_one = Raw{1} << unit_bits;

/// Widens the bounds that a search uses, by 1/4096 m, so that rounding cannot leave out what they should
/// hold.
inline constexpr Raw rounding_margin = 16;

struct Point {
    Raw x = 0;
    Raw y = 0;

    friend bool operator==(Point, Point) = default;
    Point operator-() const { return {-x, -y}; }
    friend Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
    friend Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
};

inline Fixed saturated(Raw value) {
    return Fixed::from_raw(static_cast<std::int32_t>(std::clamp<Raw>(value, -INT32_MAX, INT32_MAX)));
}
inline Point widened(Vec2 v) { return {v.x.raw(), v.y.raw()}; }
/// For a point that is known to fit.
inline Vec2 narrowed(Point p) {
    return {Fixed::from_raw(static_cast<std::int32_t>(p.x)), Fixed::from_raw(static_cast<std::int32_t>(p.y))};
}
inline Point clamped(Point p, Raw edge) {
    // Nearly all are inside, which takes one test for each axis.
    const auto inside = [edge](Raw at) {
        return static_cast<std::uint64_t>(at + edge) <= static_cast<std::uint64_t>(2 * edge);
    };
    if (inside(p.x) && inside(p.y)) [[likely]]
        return p;
    return {std::clamp(p.x, -edge, edge), std::clamp(p.y, -edge, edge)};
}
inline Point in_world(Vec2 v) { return clamped(widened(v), world_edge); }

inline std::uint64_t squared(Raw value) {
    return static_cast<std::uint64_t>(value) * static_cast<std::uint64_t>(value);
}
inline std::uint64_t squared(Point p) { return squared(p.x) + squared(p.y); }
inline Raw root(std::uint64_t square) { return static_cast<Raw>(detail::rounded_root(square)); }

/// At least the length, and at most 12% more, with no square root.
inline Raw rough_length(Point p) {
    const Raw x = std::abs(p.x);
    const Raw y = std::abs(p.y);
    return std::max(x, y) + ((std::min(x, y) + 1) >> 1);
}

inline Raw unscaled(Raw product) { return (product + unit_one / 2) >> unit_bits; }
/// The parts of `p` along a direction and to the left of it.
inline Raw along(Point p, Point unit) { return unscaled(p.x * unit.x + p.y * unit.y); }
inline Raw across(Point p, Point unit) { return unscaled(p.y * unit.x - p.x * unit.y); }
inline Point scaled(Point p, Raw factor) { return {unscaled(p.x * factor), unscaled(p.y * factor)}; }
inline Point left_of(Point p) { return {-p.y, p.x}; }
inline Vec2 unit_vector(Point unit) { return narrowed(scaled(unit, metre)); }

struct Polar {
    Point unit{unit_one, 0};
    Raw length = 0;
};

/// Components are below 2^31.5. Zero points along +x.
inline Polar polar(Point p) {
    const auto used_bits = static_cast<std::uint32_t>(std::abs(p.x) | std::abs(p.y));
    if (used_bits == 0) return {};
    // The vector is first scaled up to 31 bits, or the integer root of a short one would give a coarse
    // direction.
    const int shift = std::max(std::countl_zero(used_bits) - 1, 0);
    const Point raised{p.x << shift, p.y << shift};
    const Raw length = root(squared(raised));
    return {{raised.x * unit_one / length, raised.y * unit_one / length},
            (length + ((Raw{1} << shift) >> 1)) >> shift};
}

inline Point shortened(Point p, Raw limit) {
    return squared(p) > squared(limit) ? scaled(polar(p).unit, limit) : p;
}

/// A circle or a box on the ground.
struct ConvexShape {
    Point centre;
    /// Both are the radius of a circle.
    Point half;
    Point axis{unit_one, 0};
    bool round = true;

    friend bool operator==(const ConvexShape&, const ConvexShape&) = default;
    Point local(Point offset) const { return {along(offset, axis), across(offset, axis)}; }
};

/// How far the shape reaches from its centre in a direction.
inline Raw extent_along(const ConvexShape& shape, Point unit) {
    if (shape.round) return shape.half.x;
    const Point local = shape.local(unit);
    return unscaled(std::abs(local.x) * shape.half.x + std::abs(local.y) * shape.half.y);
}

/// Whether the point is no further than `distance` from the shape.
inline bool within(const ConvexShape& shape, Point point, Raw distance) {
    if (shape.round) return squared(point - shape.centre) <= squared(distance + shape.half.x);
    const Point local = shape.local(point - shape.centre);
    return squared(Point{std::max<Raw>(std::abs(local.x) - shape.half.x, 0),
                         std::max<Raw>(std::abs(local.y) - shape.half.y, 0)}) <= squared(distance);
}

/// The heights and layers that decide whether two things can meet.
struct Filter {
    Raw bottom = 0;
    Raw top = 0;
    Layers layers = 0;
    Layers mask = 0;

    bool meets(const Filter& other) const {
        return (mask & other.layers) != 0 && (other.mask & layers) != 0 &&
               std::max(bottom, other.bottom) < std::min(top, other.top);
    }
};

inline Raw valid_size(Fixed size) { return std::clamp<Raw>(size.raw(), smallest_size, largest_size); }

inline Point half_of(const Collider& collider) {
    return {valid_size(collider.size.x),
            valid_size(collider.shape == Shape::circle ? collider.size.x : collider.size.y)};
}

/// The radius of a circle that holds the collider.
inline Raw outer_radius(const Collider& collider) {
    return collider.shape == Shape::circle ? valid_size(collider.size.x)
                                           : rough_length(half_of(collider)) + 4;
}

/// The radius of the largest circle inside the collider.
inline Raw inner_radius(const Collider& collider) {
    const Point half = half_of(collider);
    return std::min(half.x, half.y);
}

Point axis_of(Quat rotation);

inline ConvexShape shape_of(const Pose& pose, const Collider& collider) {
    const bool round = collider.shape == Shape::circle;
    return {in_world(pose.position.xy()), half_of(collider),
            round ? Point{unit_one, 0} : axis_of(pose.rotation), round};
}
ConvexShape shape_of(const Wall& wall);

inline Filter filter_of(const Pose& pose, const Collider& collider) {
    const Raw bottom = pose.position.z.raw();
    return {bottom, bottom + collider.height.raw(), collider.layers, collider.mask};
}

/// A line that has one shape on each side, if `gap` is not negative; otherwise the shortest way apart.
struct Separation {
    /// Toward the first shape.
    Point normal;
    Raw gap = 0;
};

/// The gap is exact, but for two boxes that are apart, where it may be too small.
Separation separation(const ConvexShape& a, const ConvexShape& b);

/// If `other` is a box: a side along which the two lie flush, and that `move` does not press into.
std::optional<Separation> flush_side(const ConvexShape& mover, Point move, const ConvexShape& other);

struct Impact {
    Point normal;
    /// How far the mover can go against the normal from where it starts.
    Raw gap = 0;
    /// The share of the move before the impact, out of `unit_one`.
    Raw time = 0;
};

/// As near as `sweep` comes before it reports an impact: 4 mm.
inline constexpr Raw sweep_tolerance = metre / 256;

/// Where `mover` first meets `other`, unless its move leaves it no deeper than `slop`.
std::optional<Impact> sweep(ConvexShape mover, Point move, const ConvexShape& other, Raw slop);

struct Segment {
    Point from;
    Point unit;
    Raw length = 0;

    Point at(Raw distance) const { return from + scaled(unit, distance); }
};

/// How far along the segment it is first in a shape, or `missed`.
inline constexpr Raw missed = INT64_MAX;
Raw enter_box(const Segment& segment, const ConvexShape& box);

/// For a circle whose centre is `ahead` along the segment and `aside` of it, by no more than the radius.
inline Raw enter_circle(Raw ahead, Raw aside, Raw radius) {
    const Raw half_chord = root(squared(radius) - squared(aside));
    return ahead + half_chord < 0 ? missed : std::max<Raw>(ahead - half_chord, 0);
}

/// The outward normal of the side through which the segment enters.
Point entry_normal(const Segment& segment, const ConvexShape& box);

}  // namespace lockstep::physics
