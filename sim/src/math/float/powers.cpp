// The exponential, the logarithm, powers and the hypotenuse.

#include <algorithm>
#include <numbers>

#include <lockstep/sim/math/float.hpp>

#include "math/float/tables.hpp"

namespace lockstep::fp {
namespace {

using namespace detail;

constexpr double steps_in_a_unit = 64 / std::numbers::ln2;

/// x = k ln 2 / 64 + r, so e^x is 2^(k / 64), from the exponent and a table, times e^r, from six terms of its
/// Taylor series.
inline double exponential(DoubleDouble x) {
    // Beyond these the result is infinite or 0.
    if (!(std::abs(x.high) < 746)) return x.high > 0 ? infinity : x.high < 0 ? 0 : not_a_number;
    const Nearest k(x.high * steps_in_a_unit);
    const double r = (x.high - k.value * (ln_2.high / 64)) + (x.low - k.value * (ln_2.low / 64));
    const double r2 = r * r;
    const double exp_less_1 =
        r + r2 * ((0.5 + r * (1.0 / 6)) + r2 * ((1.0 / 24 + r * (1.0 / 120)) + r2 * (1.0 / 720)));
    const DoubleDouble& known = powers_of_two[k.index & 63];
    const double unscaled = known.high + (known.low + known.high * exp_less_1);
    const std::int32_t exponent = k.index >> 6;
    if (std::abs(x.high) < 700) return unscaled * two_to_the(exponent);
    return unscaled * two_to_the(exponent / 2) * two_to_the(exponent - exponent / 2);
}

/// For a finite `x` above 0, good to 66 bits, since `pow` multiplies its error by up to 745.
///
/// x = 2^e m, with m between the roots of 1/2 and 2. The table has a `c` near 1 / m, and -ln c. Then r = m c
/// - 1 is exact and at most 1/90, and ln(1 + r) takes ten terms of its series, of which two need double
/// precision.
DoubleDouble logarithm(double x) {
    const bool subnormal = x < 0x1p-1022;
    if (subnormal) x *= 0x1p54;
    const auto above_root = static_cast<std::int64_t>(bits_of(x) - bits_of(std::numbers::sqrt2 / 2));
    const std::int64_t shift = above_root >> 52;
    const double m = from_bits(bits_of(x) - (static_cast<std::uint64_t>(shift) << 52));
    const auto e = static_cast<double>(static_cast<std::int32_t>(shift) - (subnormal ? 54 : 0));

    const auto& [c, known] = logarithms[Nearest(m * 64).index - first_logarithm];
    const auto [r, r_low] = exact_sum(top_half(m) * c - 1, (m - top_half(m)) * c);
    const DoubleDouble square = exact_product(r, r);
    const double r2 = square.high;
    const double later_terms = r * r2 *
                               (((1.0 / 3 - r * (1.0 / 4)) + r2 * (1.0 / 5 - r * (1.0 / 6))) +
                                r2 * r2 * ((1.0 / 7 - r * (1.0 / 8)) + r2 * (1.0 / 9 - r * (1.0 / 10))));
    const DoubleDouble first = exact_sum(e * ln_2.high + known.high, r);
    const DoubleDouble second = ordered_sum(first.high, -r2 / 2);
    const double small =
        (e * ln_2.low + known.low) + (first.low + second.low) + (r_low * (1 - r + r2) - square.low / 2);
    return ordered_sum(second.high, small + later_terms);
}

bool is_whole(double x) { return std::floor(x) == x; }

/// `size` is not negative, and neither is a NaN.
double positive_power(double size, double exponent) {
    if (size == 1) return 1;
    // So large an exponent leaves nothing between 0 and infinity, even of the number next to 1.
    if (size == 0 || std::isinf(size) || std::abs(exponent) > 0x1p64)
        return (size > 1) == (exponent > 0) ? infinity : 0;
    const DoubleDouble ln = logarithm(size);
    const DoubleDouble product = exact_product(ln.high, exponent);
    return exponential({product.high, product.low + ln.low * exponent});
}

}  // namespace

double exp(double x) { return exponential({x, -0.0}); }

double log(double x) {
    if (x > 0 && x < infinity) return logarithm(x).high;
    return x == 0 ? -infinity : x > 0 ? infinity : not_a_number;
}

double pow(double base, double exponent) {
    if (exponent == 0 || base == 1) return 1;
    if (std::isnan(base) || std::isnan(exponent)) return not_a_number;
    if (!std::signbit(base)) return positive_power(base, exponent);
    if (!is_whole(exponent) && base != 0 && !std::isinf(base)) return not_a_number;
    const double size = positive_power(-base, exponent);
    return is_whole(exponent) && !is_whole(exponent / 2) ? -size : size;
}

double hypot(double x, double y) {
    if (std::isinf(x) || std::isinf(y)) return infinity;
    if (std::isnan(x) || std::isnan(y)) return not_a_number;
    const double most = std::max(std::abs(x), std::abs(y));
    const double least = std::min(std::abs(x), std::abs(y));
    if (least <= most * 0x1p-30) return most;
    // Keeps the squares, and what they round off, within range.
    const double scale = most > 0x1p400 ? 0x1p-700 : most < 0x1p-400 ? 0x1p700 : 1;
    const DoubleDouble a = exact_product(most * scale, most * scale);
    const DoubleDouble b = exact_product(least * scale, least * scale);
    const DoubleDouble sum = ordered_sum(a.high, b.high);
    return square_root({sum.high, sum.low + (a.low + b.low)}).sum() / scale;
}

float exp(float x) {
    if (!(std::abs(x) < 110)) return static_cast<float>(exp(double{x}));
    // As for a double, with `r` in steps, and three terms.
    constexpr double step = std::numbers::ln2 / 64;
    const double steps = double{x} * steps_in_a_unit;
    const Nearest k(steps);
    const double r = steps - k.value;
    const double known = from_bits(bits_of(powers_of_two[k.index & 63].high) +
                                   (static_cast<std::uint64_t>(k.index >> 6) << 52));
    return static_cast<float>(known *
                              ((1 + r * step) + r * r * (step * step / 2 + r * (step * step * step / 6))));
}

float log(float x) { return static_cast<float>(log(double{x})); }
float pow(float base, float exponent) { return static_cast<float>(pow(double{base}, double{exponent})); }

float hypot(float x, float y) {
    const double square = double{x} * double{x} + double{y} * double{y};
    return static_cast<float>(square < infinity ? std::sqrt(square) : hypot(double{x}, double{y}));
}

}  // namespace lockstep::fp
