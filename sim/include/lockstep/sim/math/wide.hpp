#pragma once

#include <compare>
#include <cstdint>
#include <limits>

#include <lockstep/sim/math/fixed.hpp>

namespace lockstep {

/// A Q32.32 number, which holds the product of any two `Fixed` exactly. Overflow is as for `Fixed`.
class Wide {
public:
    constexpr Wide() = default;
    constexpr Wide(Fixed value) : raw_(std::int64_t{value.raw()} * Fixed::raw_one) {}
    template <Integer T>
    constexpr Wide(T whole) : raw_(std::int64_t{detail::narrow(whole)} * Fixed::raw_one * Fixed::raw_one) {}

    /// The number `raw / 2^32`.
    static constexpr Wide from_raw(std::int64_t raw) {
        Wide value;
        value.raw_ = raw;
        return value;
    }
    constexpr std::int64_t raw() const { return raw_; }

    friend constexpr bool operator==(Wide, Wide) = default;
    friend constexpr std::strong_ordering operator<=>(Wide, Wide) = default;

    friend constexpr Wide operator+(Wide a, Wide b) {
        const auto sum = static_cast<std::int64_t>(a.bits() + b.bits());
        LOCKSTEP_DETAIL_CHECK(((a.raw_ ^ sum) & (b.raw_ ^ sum)) >= 0, {a.raw_, 32}, '+', {b.raw_, 32});
        return from_raw(sum);
    }
    friend constexpr Wide operator-(Wide a, Wide b) {
        const auto difference = static_cast<std::int64_t>(a.bits() - b.bits());
        LOCKSTEP_DETAIL_CHECK(((a.raw_ ^ b.raw_) & (a.raw_ ^ difference)) >= 0, {a.raw_, 32}, '-',
                              {b.raw_, 32});
        return from_raw(difference);
    }
    constexpr Wide operator-() const { return Wide() - *this; }
    constexpr Wide& operator+=(Wide other) { return *this = *this + other; }
    constexpr Wide& operator-=(Wide other) { return *this = *this - other; }

    template <class Archive>
    void serialize(Archive& archive, unsigned /*version*/) {
        archive& boost::serialization::make_nvp("raw", raw_);
    }

private:
    constexpr std::uint64_t bits() const { return static_cast<std::uint64_t>(raw_); }

    std::int64_t raw_ = 0;
};

/// The exact product.
constexpr Wide wide_product(Fixed a, Fixed b) { return Wide::from_raw(std::int64_t{a.raw()} * b.raw()); }

/// The exact square, to compare with a squared length.
constexpr Wide square(Fixed value) { return wide_product(value, value); }

/// The nearest `Fixed`.
constexpr Fixed to_fixed(Wide value) {
    return Fixed::from_raw(
        detail::narrow(detail::shift_rounded(value.raw(), Fixed::fraction_bits), Fixed::fraction_bits));
}

/// The nearest `Fixed` to `a / b`, such as a dot product over a length.
constexpr Fixed quotient(Wide a, Fixed b) {
    return Fixed::from_raw(detail::narrow(detail::divide_rounded(a.raw(), b.raw()), Fixed::fraction_bits));
}

/// The correctly rounded square root, or the largest `Fixed` if it is beyond that. A negative value gives 0,
/// and asserts in a checked build.
constexpr Fixed sqrt(Wide value) {
    LOCKSTEP_DETAIL_CHECK(value >= 0, "square root of a negative number");
    if (value < 0) return {};
    constexpr Fixed largest = std::numeric_limits<Fixed>::max();
    if (value >= square(largest)) return largest;
    const std::uint64_t root = detail::rounded_root(static_cast<std::uint64_t>(value.raw()));
    return Fixed::from_raw(static_cast<std::int32_t>(root));
}

}  // namespace lockstep
