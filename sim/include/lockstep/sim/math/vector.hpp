#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <limits>

#include <lockstep/sim/math/angle.hpp>
#include <lockstep/sim/math/fixed.hpp>
#include <lockstep/sim/math/wide.hpp>

namespace lockstep {

/// A point or a direction on the ground.
struct Vec2 {
    Fixed x;
    Fixed y;

    friend constexpr bool operator==(Vec2, Vec2) = default;

    constexpr Vec2 operator-() const { return {-x, -y}; }
    friend constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr Vec2 operator*(Vec2 v, Scalar auto factor) { return {v.x * factor, v.y * factor}; }
    friend constexpr Vec2 operator*(Scalar auto factor, Vec2 v) { return v * factor; }
    friend constexpr Vec2 operator/(Vec2 v, Scalar auto divisor) { return {v.x / divisor, v.y / divisor}; }
    constexpr Vec2& operator+=(Vec2 other) { return *this = *this + other; }
    constexpr Vec2& operator-=(Vec2 other) { return *this = *this - other; }
    constexpr Vec2& operator*=(Scalar auto factor) { return *this = *this * factor; }
    constexpr Vec2& operator/=(Scalar auto divisor) { return *this = *this / divisor; }

    LOCKSTEP_FIELDS(x, y)
};

/// A point or a direction in space. The axes are right-handed and z is up.
struct Vec3 {
    Fixed x;
    Fixed y;
    Fixed z;

    /// The part on the ground.
    constexpr Vec2 xy() const { return {x, y}; }

    friend constexpr bool operator==(Vec3, Vec3) = default;

    constexpr Vec3 operator-() const { return {-x, -y, -z}; }
    friend constexpr Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
    friend constexpr Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
    friend constexpr Vec3 operator*(Vec3 v, Scalar auto factor) {
        return {v.x * factor, v.y * factor, v.z * factor};
    }
    friend constexpr Vec3 operator*(Scalar auto factor, Vec3 v) { return v * factor; }
    friend constexpr Vec3 operator/(Vec3 v, Scalar auto divisor) {
        return {v.x / divisor, v.y / divisor, v.z / divisor};
    }
    constexpr Vec3& operator+=(Vec3 other) { return *this = *this + other; }
    constexpr Vec3& operator-=(Vec3 other) { return *this = *this - other; }
    constexpr Vec3& operator*=(Scalar auto factor) { return *this = *this * factor; }
    constexpr Vec3& operator/=(Scalar auto divisor) { return *this = *this / divisor; }

    LOCKSTEP_FIELDS(x, y, z)
};

namespace detail {

/// The sum, or the end of the range that it would pass.
constexpr Wide saturating_sum(Wide a, Wide b) {
    constexpr Wide highest = Wide::from_raw(std::numeric_limits<std::int64_t>::max());
    if (b > 0 && a > highest - b) return highest;
    if (b < 0 && a < -highest - b) return -highest;
    return a + b;
}

/// Scales components to a Euclidean length. They are first shifted up to 31 bits, so that a tiny vector
/// keeps its direction as well as a large one.
template <std::size_t Size>
constexpr std::array<Fixed, Size> rescale(std::array<Fixed, Size> parts, Fixed length) {
    std::uint32_t used_bits = 0;
    for (const Fixed part : parts) used_bits |= static_cast<std::uint32_t>(magnitude(part.raw()));
    if (used_bits == 0) return parts;
    const int shift = std::countl_zero(used_bits);
    const auto raised = [shift](Fixed part) { return (std::int64_t{part.raw()} << shift) / 2; };
    std::uint64_t squares = 0;
    for (const Fixed part : parts) squares += static_cast<std::uint64_t>(raised(part) * raised(part));
    const auto root = static_cast<std::int64_t>(rounded_root(squares));
    for (Fixed& part : parts)
        part = Fixed::from_raw(narrow(divide_rounded(raised(part) * length.raw(), root)));
    return parts;
}

}  // namespace detail

/// The point at height `z` above `v`.
constexpr Vec3 with_z(Vec2 v, Fixed z) { return {v.x, v.y, z}; }

/// The exact dot product.
constexpr Wide dot(Vec2 a, Vec2 b) { return wide_product(a.x, b.x) + wide_product(a.y, b.y); }
/// The exact dot product. Beyond the range of `Wide` it saturates, so it still compares rightly with a
/// square.
constexpr Wide dot(Vec3 a, Vec3 b) {
    return detail::saturating_sum(dot(a.xy(), b.xy()), wide_product(a.z, b.z));
}

/// The exact signed area: positive if `b` lies anticlockwise of `a`.
constexpr Wide cross(Vec2 a, Vec2 b) { return wide_product(a.x, b.y) - wide_product(a.y, b.x); }
/// The cross product with each component rounded once. The result has to fit a `Vec3`.
constexpr Vec3 cross(Vec3 a, Vec3 b) {
    return {to_fixed(cross(Vec2{a.y, a.z}, Vec2{b.y, b.z})), to_fixed(cross(Vec2{a.z, a.x}, Vec2{b.z, b.x})),
            to_fixed(cross(a.xy(), b.xy()))};
}

/// The exact squared length; compare it with `square(range)`.
constexpr Wide length_squared(Vec2 v) { return dot(v, v); }
constexpr Wide length_squared(Vec3 v) { return dot(v, v); }

/// The correctly rounded length, or the largest `Fixed` if it is beyond that.
constexpr Fixed length(Vec2 v) { return sqrt(length_squared(v)); }
constexpr Fixed length(Vec3 v) { return sqrt(length_squared(v)); }

/// The squared length of the difference.
constexpr Wide distance_squared(Vec2 a, Vec2 b) { return length_squared(b - a); }
constexpr Wide distance_squared(Vec3 a, Vec3 b) { return length_squared(b - a); }

/// The length of the difference.
constexpr Fixed distance(Vec2 a, Vec2 b) { return length(b - a); }
constexpr Fixed distance(Vec3 a, Vec3 b) { return length(b - a); }

/// The vector along `v` that has this length. Zero stays zero.
constexpr Vec2 with_length(Vec2 v, Fixed new_length) {
    const auto parts = detail::rescale<2>({v.x, v.y}, new_length);
    return {parts[0], parts[1]};
}
constexpr Vec3 with_length(Vec3 v, Fixed new_length) {
    const auto parts = detail::rescale<3>({v.x, v.y, v.z}, new_length);
    return {parts[0], parts[1], parts[2]};
}

/// The unit vector along `v`, with each component within one step. Zero stays zero.
constexpr Vec2 normalized(Vec2 v) { return with_length(v, 1); }
constexpr Vec3 normalized(Vec3 v) { return with_length(v, 1); }

/// `v`, shortened to `limit` (to within rounding) if it is longer. The limit is not negative.
constexpr Vec2 clamp_length(Vec2 v, Fixed limit) {
    return length_squared(v) > square(limit) ? with_length(v, limit) : v;
}
constexpr Vec3 clamp_length(Vec3 v, Fixed limit) {
    return length_squared(v) > square(limit) ? with_length(v, limit) : v;
}

/// Exactly `from` at 0 and `to` at 1.
constexpr Vec2 lerp(Vec2 from, Vec2 to, Fixed amount) {
    return {lerp(from.x, to.x, amount), lerp(from.y, to.y, amount)};
}
constexpr Vec3 lerp(Vec3 from, Vec3 to, Fixed amount) {
    return with_z(lerp(from.xy(), to.xy(), amount), lerp(from.z, to.z, amount));
}

/// `v` turned a quarter turn anticlockwise.
constexpr Vec2 perpendicular(Vec2 v) { return {-v.y, v.x}; }

/// The unit vector at `angle`.
constexpr Vec2 direction(Angle angle) { return {cos(angle), sin(angle)}; }

/// The angle of `v`; 0 for the zero vector.
constexpr Angle heading(Vec2 v) { return atan2(v.y, v.x); }

/// `v` turned anticlockwise by `angle`.
constexpr Vec2 rotate(Vec2 v, Angle angle) {
    const Vec2 axis = direction(angle);
    return {to_fixed(dot(v, Vec2{axis.x, -axis.y})), to_fixed(dot(v, Vec2{axis.y, axis.x}))};
}

}  // namespace lockstep
