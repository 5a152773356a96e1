#pragma once

#include <compare>
#include <concepts>
#include <cstdint>
#include <limits>

#include <lockstep/sim/fields/list.hpp>
#include <lockstep/sim/math/decimal.hpp>
#include <lockstep/sim/math/integer.hpp>
#include <lockstep/sim/math/root.hpp>

namespace lockstep {

/// A Q16.16 number: from -32768 to just under 32768, in steps of 1/65536.
///
/// Results round to the nearest step, ties away from zero. Overflow wraps. Division by zero gives the
/// largest value with the numerator's sign, or 0 for 0. With `LOCKSTEP_CHECKED` defined, both assert.
class Fixed {
public:
    static constexpr int fraction_bits = 16;
    static constexpr std::int32_t raw_one = 1 << fraction_bits;

    constexpr Fixed() = default;
    template <Integer T>
    constexpr Fixed(T whole)
        : raw_(detail::narrow(std::int64_t{detail::narrow(whole)} * raw_one, fraction_bits)) {}
    /// Write `1.5_fx`, or use `parse_fixed` or `from_float`.
    template <std::floating_point T>
    Fixed(T) = delete;
    template <std::same_as<bool> T>
    Fixed(T) = delete;

    /// The number `raw / 65536`.
    static constexpr Fixed from_raw(std::int32_t raw) {
        Fixed value;
        value.raw_ = raw;
        return value;
    }
    /// The nearest number in range, and 0 for a NaN. It is for the scene of a game that keeps floats: the
    /// purity check refuses it.
    template <std::floating_point T>
    static Fixed from_float(T value) {
        constexpr std::int64_t largest = std::numeric_limits<std::int32_t>::max();
        if (value >= 32768) return wrap(largest);
        if (value <= -32768) return wrap(-largest - 1);
        if (!(value < 32768)) return {};
        // Scaling by a power of two is exact, so this rounds only once.
        const std::int64_t steps = detail::shift_rounded(static_cast<std::int64_t>(value * (2 * raw_one)), 1);
        return wrap(steps < largest ? steps : largest);
    }

    constexpr std::int32_t raw() const { return raw_; }

    friend constexpr bool operator==(Fixed, Fixed) = default;
    friend constexpr std::strong_ordering operator<=>(Fixed, Fixed) = default;

    constexpr Fixed operator+() const { return *this; }
    constexpr Fixed operator-() const { return wrap(-wide()); }
    friend constexpr Fixed operator+(Fixed a, Fixed b) { return result(a.wide() + b.wide(), a, '+', b.raw_); }
    friend constexpr Fixed operator-(Fixed a, Fixed b) { return result(a.wide() - b.wide(), a, '-', b.raw_); }
    friend constexpr Fixed operator*(Fixed a, Fixed b) {
        return result(detail::shift_rounded(a.wide() * b.wide(), fraction_bits), a, '*', b.raw_);
    }
    friend constexpr Fixed operator/(Fixed a, Fixed b) {
        return result(detail::divide_rounded(a.wide() * raw_one, b.wide()), a, '/', b.raw_);
    }
    /// The exact remainder, with the sign of `a`. Over zero it is `a`.
    friend constexpr Fixed operator%(Fixed a, Fixed b) {
        LOCKSTEP_DETAIL_CHECK(b.raw_ != 0, "fixed-point division by zero");
        return b.raw_ == 0 ? a : wrap(a.wide() % b.wide());
    }

    /// An integer factor or divisor may be any int32, even one that a `Fixed` cannot hold.
    template <Integer T>
    friend constexpr Fixed operator*(Fixed a, T factor) {
        const std::int32_t whole = detail::narrow(factor);
        return result(a.wide() * whole, a, '*', whole, 0);
    }
    template <Integer T>
    friend constexpr Fixed operator*(T factor, Fixed a) {
        return a * factor;
    }
    template <Integer T>
    friend constexpr Fixed operator/(Fixed a, T divisor) {
        return wrap(detail::divide_rounded(a.wide(), detail::narrow(divisor)));
    }

    constexpr Fixed& operator+=(Fixed other) { return *this = *this + other; }
    constexpr Fixed& operator-=(Fixed other) { return *this = *this - other; }
    constexpr Fixed& operator%=(Fixed other) { return *this = *this % other; }
    template <std::convertible_to<Fixed> T>
    constexpr Fixed& operator*=(T factor) {
        return *this = *this * factor;
    }
    template <std::convertible_to<Fixed> T>
    constexpr Fixed& operator/=(T divisor) {
        return *this = *this / divisor;
    }

    template <class Archive>
    void serialize(Archive& archive, unsigned /*version*/) {
        archive& boost::serialization::make_nvp("raw", raw_);
    }

private:
    static constexpr Fixed wrap(std::int64_t raw) { return from_raw(detail::narrow(raw, fraction_bits)); }
    /// The same, with the operands for a checked build's message.
    static constexpr Fixed result(std::int64_t raw, [[maybe_unused]] Fixed a, [[maybe_unused]] char operation,
                                  [[maybe_unused]] std::int32_t b,
                                  [[maybe_unused]] int b_bits = fraction_bits) {
        const auto low = static_cast<std::int32_t>(raw);
        LOCKSTEP_DETAIL_CHECK(low == raw, {a.raw_, fraction_bits}, operation, {b, b_bits});
        return from_raw(low);
    }
    constexpr std::int64_t wide() const { return raw_; }

    std::int32_t raw_ = 0;
};

/// A `Fixed` or an integer.
template <class T>
concept Scalar = std::same_as<T, Fixed> || Integer<T>;

/// The magnitude. That of the lowest value overflows.
constexpr Fixed abs(Fixed value) { return value < 0 ? -value : value; }

/// The largest integer that is not above `value`.
constexpr std::int32_t floor_to_int(Fixed value) { return value.raw() >> Fixed::fraction_bits; }

/// The smallest integer that is not below `value`.
constexpr std::int32_t ceil_to_int(Fixed value) {
    return floor_to_int(value) + (value.raw() % Fixed::raw_one != 0 ? 1 : 0);
}

/// The nearest integer, ties away from zero.
constexpr std::int32_t round_to_int(Fixed value) {
    return static_cast<std::int32_t>(detail::shift_rounded(value.raw(), Fixed::fraction_bits));
}

/// `a * b / c` with one rounding; only the result has to fit.
constexpr Fixed mul_div(Fixed a, Fixed b, Fixed c) {
    return Fixed::from_raw(detail::narrow(detail::divide_rounded(std::int64_t{a.raw()} * b.raw(), c.raw()),
                                          Fixed::fraction_bits));
}

/// `a * numerator / denominator` with one rounding, for a ratio of any two int32s.
template <Integer Numerator, Integer Denominator>
constexpr Fixed mul_div(Fixed a, Numerator numerator, Denominator denominator) {
    return mul_div(a, Fixed::from_raw(detail::narrow(numerator)),
                   Fixed::from_raw(detail::narrow(denominator)));
}

/// Exactly `from` at 0 and `to` at 1; it extrapolates outside, and only the result has to fit.
constexpr Fixed lerp(Fixed from, Fixed to, Fixed amount) {
    const std::int64_t span = std::int64_t{to.raw()} - from.raw();
    const std::int64_t offset = detail::shift_rounded(span * amount.raw(), Fixed::fraction_bits);
    return Fixed::from_raw(detail::narrow(from.raw() + offset, Fixed::fraction_bits));
}

/// The correctly rounded square root. A negative value gives 0, and asserts in a checked build.
constexpr Fixed sqrt(Fixed value) {
    LOCKSTEP_DETAIL_CHECK(value >= 0, "square root of a negative number");
    if (value < 0) return {};
    const std::uint64_t square = static_cast<std::uint64_t>(value.raw()) << Fixed::fraction_bits;
    return Fixed::from_raw(static_cast<std::int32_t>(detail::rounded_root(square)));
}

inline namespace literals {

/// The nearest `Fixed` to a decimal of any length. One that is out of range does not compile.
consteval Fixed operator""_fx(const char* text) {
    const auto raw = detail::read_decimal(text, 1, detail::DecimalSyntax::literal);
    if (!raw || *raw > std::numeric_limits<std::int32_t>::max()) {
        detail::literal_is_out_of_range_or_not_decimal();
    }
    return Fixed::from_raw(static_cast<std::int32_t>(raw.value_or(0)));
}

}  // namespace literals
}  // namespace lockstep

/// As for integers, `min()` is the lowest value; `epsilon()` is one step.
template <>
class std::numeric_limits<lockstep::Fixed> : public std::numeric_limits<std::int32_t> {
    using Fixed = lockstep::Fixed;
    using Raw = std::numeric_limits<std::int32_t>;

public:
    static constexpr bool is_integer = false;
    static constexpr bool is_modulo = true;
    static constexpr bool traps = false;
    static constexpr std::float_round_style round_style = std::round_to_nearest;

    static constexpr Fixed min() noexcept { return Fixed::from_raw(Raw::min()); }
    static constexpr Fixed lowest() noexcept { return min(); }
    static constexpr Fixed max() noexcept { return Fixed::from_raw(Raw::max()); }
    static constexpr Fixed epsilon() noexcept { return Fixed::from_raw(1); }
    static constexpr Fixed round_error() noexcept { return Fixed::from_raw(Fixed::raw_one / 2); }
};
