#pragma once

/// Inputs and high-precision arithmetic for the math tests.

#include <array>
#include <cmath>
#include <cstdint>
#include <limits>
#include <numbers>
#include <ostream>

#include <lockstep/sim/math/text.hpp>

#include "support/property.hpp"

namespace lockstep::test {

inline constexpr Fixed fixed_step = std::numeric_limits<Fixed>::epsilon();
inline constexpr Fixed fixed_max = std::numeric_limits<Fixed>::max();
inline constexpr Fixed fixed_min = std::numeric_limits<Fixed>::lowest();
inline constexpr long double radians_per_step = std::numbers::pi_v<long double> / 32768;

/// The value in steps.
inline long double steps(Fixed value) { return value.raw(); }

/// How many steps `actual` is from `exact_steps`.
inline long double steps_off(Fixed actual, long double exact_steps) {
    return std::abs(steps(actual) - exact_steps);
}

/// Whether `compute` gives `exact_steps` rounded and wrapped. A checked build leaves overflow out.
template <class Compute>
bool rounds_to(long double exact_steps, Compute compute) {
    const long long rounded = std::llround(exact_steps);
    const auto wrapped = static_cast<std::int32_t>(rounded);
#ifdef LOCKSTEP_CHECKED
    if (wrapped != rounded) return true;
#endif
    return compute().raw() == wrapped;
}

}  // namespace lockstep::test

/// Every magnitude is equally likely, so small values are met as often as overflow.
template <>
struct rc::Arbitrary<lockstep::Fixed> {
    static Gen<lockstep::Fixed> arbitrary() {
        return gen::map(gen::resize(kNominalSize, gen::arbitrary<std::uint64_t>()), [](std::uint64_t bits) {
            return lockstep::Fixed::from_raw(static_cast<std::int32_t>(bits) >> (bits >> 59));
        });
    }
};

template <>
struct rc::Arbitrary<lockstep::Angle> {
    static Gen<lockstep::Angle> arbitrary() {
        return gen::map(gen::resize(kNominalSize, gen::arbitrary<std::uint64_t>()),
                        [](std::uint64_t bits) { return lockstep::Angle::from_raw(bits); });
    }
};

namespace lockstep {

inline void showValue(Fixed value, std::ostream& out) { out << to_string(value); }
inline void showValue(Angle angle, std::ostream& out) { out << to_string(angle) << " degrees"; }

}  // namespace lockstep
