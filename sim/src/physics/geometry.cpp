#include "physics/geometry.hpp"

#include <algorithm>
#include <array>

namespace lockstep::physics {
namespace {

Point facing(Point unit, Raw side) { return side < 0 ? -unit : unit; }

/// In the box's own frame, the circle's centre is either off a corner, which is then the nearest point, or
/// else nearest to one side. The same test finds the shortest way out for a centre that is inside.
Separation circle_from_box(const ConvexShape& circle, const ConvexShape& box) {
    const Point local = box.local(circle.centre - box.centre);
    const Point outside{std::abs(local.x) - box.half.x, std::abs(local.y) - box.half.y};
    const Point end = facing(box.axis, local.x);
    const Point side = facing(left_of(box.axis), local.y);
    if (outside.x > 0 && outside.y > 0) {
        const Polar corner = polar(outside);
        return {scaled(end, corner.unit.x) + scaled(side, corner.unit.y), corner.length - circle.half.x};
    }
    if (outside.x > outside.y) return {end, outside.x - circle.half.x};
    return {side, outside.y - circle.half.x};
}

/// The separating axis test: two boxes are apart if and only if their shadows are, along one of the four
/// directions of their sides.
std::array<Separation, 4> shadows(const ConvexShape& a, const ConvexShape& b) {
    const auto on = [&](Point axis) {
        const Raw offset = along(a.centre - b.centre, axis);
        return Separation{facing(axis, offset),
                          std::abs(offset) - extent_along(a, axis) - extent_along(b, axis)};
    };
    return {on(b.axis), on(left_of(b.axis)), on(a.axis), on(left_of(a.axis))};
}

bool has_less_gap(const Separation& a, const Separation& b) { return a.gap < b.gap; }

Separation box_from_box(const ConvexShape& a, const ConvexShape& b) {
    const auto sides = shadows(a, b);
    return *std::max_element(sides.begin(), sides.end(), has_less_gap);
}

/// Sides that are this near, 1.5 mm, are flush. It is a little more than a slide lets a body sink in.
constexpr Raw flush = metre * 3 / 2048;

/// Whether a move keeps to the outside of a line that separates two shapes, or that they lie flush with.
bool keeps_outside(const Separation& line, Point move) {
    const Raw closing = -along(move, line.normal);
    // Sides that should be parallel differ by their rounding, which is far less than this slope.
    const bool parallel = 256 * (closing - 1) <= rough_length(move);
    return line.gap >= -flush && closing <= line.gap + (parallel ? flush : 0);
}

/// As `separation`. But a corner that lands on a corner meets the other's face, which the next one may
/// continue.
Separation landing(const ConvexShape& mover, const ConvexShape& other) {
    if (mover.round || other.round) return separation(mover, other);
    const std::array<Separation, 4> sides = shadows(mover, other);
    const Separation face = std::max(sides[0], sides[1], has_less_gap);
    const Separation own = std::max(sides[2], sides[3], has_less_gap);
    return face.gap >= own.gap || face.gap >= std::max(own.gap, Raw{0}) - flush ? face : own;
}

/// The distances between which a line is within `half` of zero on one axis.
struct Slab {
    Raw enter = 0;
    Raw leave = 0;
};

Slab slab(Raw start, Raw slope, Raw half) {
    if (slope == 0) return std::abs(start) <= half ? Slab{INT64_MIN, missed} : Slab{missed, INT64_MIN};
    const Raw ahead = slope < 0 ? start : -start;
    return {(ahead - half) * unit_one / std::abs(slope), (ahead + half) * unit_one / std::abs(slope)};
}

std::array<Slab, 2> slabs(const Segment& segment, const ConvexShape& box) {
    const Point start = box.local(segment.from - box.centre);
    const Point slope = box.local(segment.unit);
    return {slab(start.x, slope.x, box.half.x), slab(start.y, slope.y, box.half.y)};
}

}  // namespace

// The rotated x axis, seen from above: the first column of the quaternion's matrix. The divisions keep both
// parts within the range of `polar`, and one is half the other for the factor of 2 in the second.
Point axis_of(Quat rotation) {
    const auto part = [](Fixed value) { return std::clamp<Raw>(value.raw(), -2 * metre, 2 * metre); };
    const Raw x = part(rotation.x);
    const Raw y = part(rotation.y);
    const Raw z = part(rotation.z);
    const Raw w = part(rotation.w);
    return polar({(w * w + x * x - y * y - z * z) / 32, (x * y + w * z) / 16}).unit;
}

ConvexShape shape_of(const Wall& wall) {
    const Point from = in_world(wall.from);
    const Point to = in_world(wall.to);
    const Polar line = polar(to - from);
    const Raw half_thickness = std::clamp<Raw>(wall.thickness.raw() / 2, 0, largest_size);
    return {{(from.x + to.x) / 2, (from.y + to.y) / 2},
            {line.length / 2 + half_thickness, half_thickness},
            line.unit,
            false};
}

Separation separation(const ConvexShape& a, const ConvexShape& b) {
    if (a.round && b.round) {
        const Polar apart = polar(a.centre - b.centre);
        return {apart.unit, apart.length - a.half.x - b.half.x};
    }
    if (a.round) return circle_from_box(a, b);
    if (!b.round) return box_from_box(a, b);
    const Separation reverse = circle_from_box(b, a);
    return {-reverse.normal, reverse.gap};
}

std::optional<Separation> flush_side(const ConvexShape& mover, Point move, const ConvexShape& other) {
    if (other.round) return std::nullopt;
    for (const Separation& side : shadows(mover, other)) {
        if (side.gap <= flush && keeps_outside(side, move)) return side;
    }
    return std::nullopt;
}

// Conservative advancement. The shapes are convex, so the mover can go as far as the line that separates them
// now without touching. It moves there and looks again, until the gap is under 4 mm or it no longer closes. A
// face takes one advance, and only a graze of a curve takes many. If the advances run out, the impact is
// reported early, which is the safe side.
std::optional<Impact> sweep(ConvexShape mover, Point move, const ConvexShape& other, Raw slop) {
    constexpr int most_advances = 12;
    // What slides along one face closes on the end of the next, but never meets it.
    if (!other.round) {
        for (const Separation& side : shadows(mover, other)) {
            if (keeps_outside(side, move)) return std::nullopt;
        }
    }
    const Point start = mover.centre;
    Raw time = 0;
    for (int advances = 0;; ++advances) {
        const auto [normal, gap] = landing(mover, other);
        const Raw closing = -along(move, normal);
        const Raw start_gap = gap - along(mover.centre - start, normal);
        if (closing <= 0 || closing <= start_gap + slop) return std::nullopt;
        time = std::max(time, start_gap * unit_one / closing);
        if (gap <= sweep_tolerance || advances == most_advances) return Impact{normal, start_gap, time};
        mover.centre = start + scaled(move, time);
    }
}

// The slab method: a line is in the box where it is between both pairs of sides.
Raw enter_box(const Segment& segment, const ConvexShape& box) {
    const auto [ends, sides] = slabs(segment, box);
    const Raw enter = std::max({ends.enter, sides.enter, Raw{0}});
    return enter <= std::min(ends.leave, sides.leave) ? enter : missed;
}

Point entry_normal(const Segment& segment, const ConvexShape& box) {
    const auto [ends, sides] = slabs(segment, box);
    const Point axis = ends.enter > sides.enter ? box.axis : left_of(box.axis);
    return facing(axis, -along(segment.unit, axis));
}

}  // namespace lockstep::physics
