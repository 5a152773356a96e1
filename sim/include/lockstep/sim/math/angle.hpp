#pragma once

#include <compare>
#include <cstdint>

#include <lockstep/sim/math/circle.hpp>
#include <lockstep/sim/math/fixed.hpp>

namespace lockstep {

/// A direction or a rotation in 65536ths of a turn, anticlockwise from +x. Its arithmetic wraps round.
class Angle {
public:
    constexpr Angle() = default;

    /// The angle of `raw` steps, modulo a turn.
    template <Integer T>
    static constexpr Angle from_raw(T raw) {
        Angle angle;
        angle.raw_ = static_cast<std::uint16_t>(raw);
        return angle;
    }
    /// The nearest angle, modulo a turn.
    static constexpr Angle from_degrees(Fixed degrees) {
        return from_raw(detail::divide_rounded(degrees.raw(), 360));
    }

    constexpr std::uint16_t raw() const { return raw_; }
    /// The exact number of degrees, in [0, 360).
    constexpr Fixed degrees() const { return Fixed::from_raw(std::int32_t{raw_} * 360); }

    /// Angles are ordered by their size in [0, 360).
    friend constexpr auto operator<=>(const Angle&, const Angle&) = default;

    constexpr Angle operator-() const { return from_raw(-raw_); }
    friend constexpr Angle operator+(Angle a, Angle b) { return from_raw(a.raw_ + b.raw_); }
    friend constexpr Angle operator-(Angle a, Angle b) { return from_raw(a.raw_ - b.raw_); }
    /// Scaling reads the angle as a size in [0, 360), so negate after scaling to turn clockwise.
    friend constexpr Angle operator*(Angle a, Fixed factor) {
        return from_raw(detail::shift_rounded(std::int64_t{a.raw_} * factor.raw(), Fixed::fraction_bits));
    }
    template <Integer T>
    friend constexpr Angle operator*(Angle a, T factor) {
        return from_raw(a.raw_ * static_cast<std::uint64_t>(factor));
    }
    template <Scalar T>
    friend constexpr Angle operator*(T factor, Angle a) {
        return a * factor;
    }
    template <Integer T>
    friend constexpr Angle operator/(Angle a, T divisor) {
        return from_raw(detail::divide_rounded(a.raw_, detail::narrow(divisor)));
    }
    constexpr Angle& operator+=(Angle other) { return *this = *this + other; }
    constexpr Angle& operator-=(Angle other) { return *this = *this - other; }

    template <class Archive>
    void serialize(Archive& archive, unsigned /*version*/) {
        archive& boost::serialization::make_nvp("raw", raw_);
    }

private:
    std::uint16_t raw_ = 0;
};

/// The steps from `from` to `to` the short way, positive anticlockwise. Half a turn is -32768.
constexpr std::int32_t shortest_turn(Angle from, Angle to) {
    return static_cast<std::int16_t>((to - from).raw());
}

/// The size of the short way between two directions, at most half a turn.
constexpr Angle angle_between(Angle a, Angle b) { return shortest_turn(a, b) < 0 ? a - b : b - a; }

/// Turns `from` the short way toward `to` by at most `max_step`; clockwise if they are opposite.
constexpr Angle turn_toward(Angle from, Angle to, Angle max_step) {
    if (angle_between(from, to) <= max_step) return to;
    return shortest_turn(from, to) < 0 ? from - max_step : from + max_step;
}

/// Exactly `from` at 0 and `to` at 1, the short way round.
constexpr Angle lerp(Angle from, Angle to, Fixed amount) {
    const std::int64_t turn = shortest_turn(from, to);
    return from + Angle::from_raw(detail::shift_rounded(turn * amount.raw(), Fixed::fraction_bits));
}

/// The sine, within one step and exact on the axes.
constexpr Fixed sin(Angle angle) { return Fixed::from_raw(detail::sine(std::uint32_t{angle.raw()} << 16)); }

/// The cosine, within one step and exact on the axes.
constexpr Fixed cos(Angle angle) { return sin(angle + Angle::from_raw(0x4000)); }

/// The direction of the point (x, y), within one step and exact on the axes and diagonals; 0 at the origin.
constexpr Angle atan2(Fixed y, Fixed x) { return Angle::from_raw(detail::arctangent(y.raw(), x.raw())); }

inline namespace literals {

/// The nearest `Angle` to a decimal number of degrees, modulo a turn.
consteval Angle operator""_deg(const char* text) {
    const auto raw = detail::read_decimal(text, 360, detail::DecimalSyntax::literal);
    if (!raw) detail::literal_is_out_of_range_or_not_decimal();
    return Angle::from_raw(raw.value_or(0));
}

}  // namespace literals
}  // namespace lockstep
