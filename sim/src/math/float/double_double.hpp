#pragma once

/// Arithmetic that loses nothing, by the methods of Dekker and Knuth. It holds only if each operation rounds
/// to nearest by itself, so no source that uses it may be compiled with contraction.

#include <cmath>
#include <cstdint>
#include <cstring>
#include <limits>

namespace lockstep::fp::detail {

inline constexpr double infinity = std::numeric_limits<double>::infinity();
/// Processors give different NaNs for an invalid operation, so the functions return this one.
inline constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

/// A number as the sum of two, for about twice the precision.
struct DoubleDouble {
    double high = 0;
    double low = 0;

    double sum() const { return high + low; }
};

inline std::uint64_t bits_of(double number) {
    std::uint64_t bits = 0;
    std::memcpy(&bits, &number, sizeof bits);
    return bits;
}

inline double from_bits(std::uint64_t bits) {
    double number = 0;
    std::memcpy(&number, &bits, sizeof bits);
    return number;
}

/// For an exponent from -1022 to 1023.
inline double two_to_the(std::int64_t exponent) {
    return from_bits(static_cast<std::uint64_t>(exponent + 1023) << 52);
}

/// The integer nearest to a number below 2^31, in both types.
struct Nearest {
    explicit Nearest(double number) {
        // This sum has no room for a fraction, and its last bits are the integer.
        constexpr double shift = 0x1.8p52;
        const double shifted = number + shift;
        value = shifted - shift;
        index = static_cast<std::int32_t>(bits_of(shifted));
    }

    double value;
    std::int32_t index;
};

/// The first 26 bits. The product of two such numbers is exact.
inline double top_half(double number) { return from_bits(bits_of(number) & ~std::uint64_t{0} << 27); }

/// `large` is 0, or no smaller in size than `small`.
inline DoubleDouble ordered_sum(double large, double small) {
    const double high = large + small;
    return {high, (large - high) + small};
}

inline DoubleDouble exact_sum(double a, double b) {
    const double high = a + b;
    const double of_b = high - a;
    return {high, (a - (high - of_b)) + (b - of_b)};
}

/// Exact to about 104 bits, unless it overflows or underflows.
inline DoubleDouble exact_product(double a, double b) {
    const double a_top = top_half(a);
    const double b_top = top_half(b);
    const double a_rest = a - a_top;
    const double b_rest = b - b_top;
    const double high = a * b;
    return {high, (((a_top * b_top - high) + a_top * b_rest) + a_rest * b_top) + a_rest * b_rest};
}

/// One step of Newton's method from the processor's root. `number` is above 0.
inline DoubleDouble square_root(DoubleDouble number) {
    const double root = std::sqrt(number.high);
    const DoubleDouble square = exact_product(root, root);
    return {root, (((number.high - square.high) - square.low) + number.low) / (2 * root)};
}

}  // namespace lockstep::fp::detail
