// The angle of a point, and the inverse functions, which are such angles.
//
// The point is mirrored into the first octant, where its slope is at most 1. With `c` as the nearest multiple
// of 1/32 to the slope, the angle is atan c, from a table, plus atan u, where u = (y - c x) / (x + c y) is at
// most 1/64. Four terms of the Taylor series give that.

#include <algorithm>

#include <lockstep/sim/math/float.hpp>

#include "math/float/tables.hpp"

namespace lockstep::fp {
namespace {

using namespace detail;

/// Undoes the mirroring: the angle is `quarters` quarter turns plus `sign` times that in the first octant.
struct Octant {
    double quarters;
    double sign;
};

/// From a table, since a branch on a direction is mispredicted half of the time.
inline const Octant& octant_of(double rise, double x) {
    static constexpr std::array<Octant, 4> octants{{{0, 1}, {1, -1}, {2, -1}, {1, 1}}};
    return octants[(rise > std::abs(x) ? 1 : 0) + (std::signbit(x) ? 2 : 0)];
}

/// The angle of (x, rise), where `rise` is not negative and both are far from overflow and underflow.
inline DoubleDouble upper_angle(double rise, double x) {
    const double least = std::min(rise, std::abs(x));
    const double most = std::max(rise, std::abs(x));
    const Nearest index(least / most * 32);
    const double c = index.value / 32;

    // The numerator cancels, so `u` is a first guess of 26 bits and a correction from its exact remainder.
    const double least_top = top_half(least);
    const double most_top = top_half(most);
    const DoubleDouble above{least_top - c * most_top, (least - least_top) - c * (most - most_top)};
    const double below = most + c * least;
    const double below_top = top_half(below);
    const double below_rest = (most - below_top) + c * least;
    const double inverse = 1 / below;
    const double u = above.sum() * inverse;
    const double u_top = top_half(u);
    const double u_rest = ((above.high - u_top * below_top) + (above.low - u_top * below_rest)) * inverse;
    const double u2 = u * u;
    const double atan_less_u = u * u2 * ((-1.0 / 3 + u2 * (1.0 / 5)) + u2 * u2 * (-1.0 / 7 + u2 * (1.0 / 9)));

    const auto& [quarters, sign] = octant_of(rise, x);
    const DoubleDouble& known = arctangents[index.index];
    const DoubleDouble lead = ordered_sum(quarters * quarter_turn.high + sign * known.high, sign * u_top);
    return {lead.high,
            (lead.low + quarters * quarter_turn.low) + sign * (known.low + (u_rest + atan_less_u))};
}

/// The same for any point: one on an axis, at infinity, or of extreme size.
double extreme_angle(double rise, double x) {
    if (std::isinf(rise) || std::isinf(x))
        return upper_angle(std::isinf(rise) ? 1 : 0, std::copysign(std::isinf(x) ? 1.0 : 0.0, x)).sum();
    if (rise == 0) return upper_angle(0, std::copysign(1.0, x)).sum();
    if (x > 0 && rise / x < 0x1p-60) return rise / x;
    // The smaller may underflow, but only where it is too small to count.
    const double most = std::max(rise, std::abs(x));
    const double scale = most > 0x1p400 ? 0x1p-700 : most < 0x1p-400 ? 0x1p700 : 1;
    return upper_angle(rise * scale, x * scale).sum();
}

/// sqrt(1 - x^2), for `x` strictly between -1 and 1.
DoubleDouble other_side(double x) {
    const DoubleDouble square = exact_product(x, x);
    const DoubleDouble rest = ordered_sum(1, -square.high);
    return square_root(exact_sum(rest.high, rest.low - square.low));
}

}  // namespace

double atan2(double y, double x) {
    const double rise = std::abs(y);
    const double run = std::abs(x);
    if (rise > 0x1p-400 && rise < 0x1p400 && run > 0x1p-400 && run < 0x1p400)
        return std::copysign(upper_angle(rise, x).sum(), y);
    return std::isnan(x) || std::isnan(y) ? not_a_number : std::copysign(extreme_angle(rise, x), y);
}

double atan(double x) { return atan2(x, 1.0); }

// On the unit circle, a small change of one side changes the angle by that times the other side.
double asin(double x) {
    const double size = std::abs(x);
    if (size < 0x1p-27) return x;
    if (!(size < 1)) return size == 1 ? atan2(x, 0.0) : not_a_number;
    const DoubleDouble side = other_side(x);
    const DoubleDouble angle = upper_angle(size, side.high);
    return std::copysign(angle.high + (angle.low - size * side.low), x);
}

double acos(double x) {
    if (!(std::abs(x) < 1)) return std::abs(x) == 1 ? atan2(0.0, x) : not_a_number;
    const DoubleDouble side = other_side(x);
    const DoubleDouble angle = upper_angle(side.high, x);
    return angle.high + (angle.low + x * side.low);
}

float atan2(float y, float x) {
    const double rise = std::abs(y);
    const double run = std::abs(x);
    if (!(rise + run > 0 && rise + run < infinity)) return static_cast<float>(atan2(double{y}, double{x}));
    const double slope = std::min(rise, run) / std::max(rise, run);
    const Nearest index(slope * 32);
    const double c = index.value / 32;
    const double u = (slope - c) / (1 + slope * c);
    const double within = arctangents[index.index].sum() + u * (1 + u * u * (-1.0 / 3 + u * u * (1.0 / 5)));
    const auto& [quarters, sign] = octant_of(rise, x);
    return std::copysign(static_cast<float>(quarters * quarter_turn.sum() + sign * within), y);
}

float atan(float x) { return atan2(x, 1.0F); }
float asin(float x) { return static_cast<float>(asin(double{x})); }
float acos(float x) { return static_cast<float>(acos(double{x})); }

}  // namespace lockstep::fp
