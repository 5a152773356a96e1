// Sine, cosine and tangent.
//
// An angle is split into a number of steps, 64 to the turn, and a rest `r` of at most half a step. With S and
// C as the sine and cosine of the steps, from a table, the sine is S cos r + C sin r. The rest is so small
// that four terms of each Taylor series are enough, and no branch depends on the quadrant. A `float` is
// worked out in doubles, with fewer terms.

#include <numbers>

#include <lockstep/sim/math/float.hpp>

#include "math/float/tables.hpp"

namespace lockstep::fp {
namespace {

using namespace detail;

constexpr double steps_in_a_radian = 32 / std::numbers::pi;
constexpr std::uint32_t steps_in_a_quarter = 16;
/// Below this the sine and the tangent round to the angle itself, and the cosine to 1.
constexpr double tiny_angle = 0x1p-27;
/// Below this there are under 2^23 steps, whose products with `step_parts` are exact.
constexpr double large_angle = 0x1p19;

struct ReducedAngle {
    std::uint32_t steps;
    DoubleDouble rest;
};

/// The angle as a fraction of a turn, in base 2^32, by the method of Payne and Hanek.
///
/// An angle is an integer of 53 bits times a power of two. The bits of 1 / (2 pi) before a certain one only
/// add whole turns, so the integer is multiplied by the next 192 alone. No double is closer than 2^-64 of a
/// turn to a quarter turn, which leaves 75 good bits.
std::array<std::uint32_t, 6> fraction_of_turn(double size) {
    const std::uint64_t bits = bits_of(size);
    const std::uint64_t integer = (bits & ((std::uint64_t{1} << 52) - 1)) | std::uint64_t{1} << 52;
    const auto first_bit = static_cast<std::size_t>((bits >> 52) + 96 - 1075);
    const auto digit = [&](std::size_t i) -> std::uint64_t {
        const std::size_t at = first_bit / 32 + i;
        const std::uint64_t both =
            std::uint64_t{turns_in_a_radian.at(at)} << 32 | turns_in_a_radian.at(at + 1);
        return static_cast<std::uint32_t>(both >> (32 - first_bit % 32));
    };
    std::array<std::uint32_t, 6> fraction{};
    std::uint64_t carry = 0;
    for (std::size_t i = fraction.size(); i-- > 0;) {
        const std::uint64_t low = digit(i) * (integer & UINT32_MAX) + (carry & UINT32_MAX);
        fraction[i] = static_cast<std::uint32_t>(low);
        carry = (carry >> 32) + (low >> 32) + digit(i) * (integer >> 32);
    }
    return fraction;
}

ReducedAngle reduce_exactly(double angle) {
    constexpr std::uint32_t step = 1U << 26;
    const std::array<std::uint32_t, 6> fraction = fraction_of_turn(std::abs(angle));
    const std::uint32_t steps = (fraction[0] + step / 2) / step;
    DoubleDouble turns{static_cast<std::int32_t>(fraction[0] - steps * step) * 0x1p-32};
    for (std::size_t i = 1; i < fraction.size(); ++i) {
        const DoubleDouble sum =
            exact_sum(turns.high, fraction[i] * two_to_the(-32 * static_cast<std::int64_t>(i + 1)));
        turns = {sum.high, sum.low + turns.low};
    }
    DoubleDouble rest = exact_product(turns.high, whole_turn.high);
    rest.low += turns.high * whole_turn.low + turns.low * whole_turn.high;
    return angle < 0 ? ReducedAngle{0 - steps, {-rest.high, -rest.low}} : ReducedAngle{steps, rest};
}

/// For a finite angle that is not tiny. Subtracting the steps in three parts, as Cody and Waite do, is off by
/// at most 2^-92, which is good enough unless the rest is tiny too.
inline ReducedAngle reduce(double angle) {
    const Nearest steps(angle * steps_in_a_radian);
    const DoubleDouble rest =
        ordered_sum(angle - steps.value * step_parts[0], -(steps.value * step_parts[1]));
    if (std::abs(angle) >= large_angle || std::abs(rest.high) < tiny_angle) return reduce_exactly(angle);
    return {static_cast<std::uint32_t>(steps.index), {rest.high, rest.low - steps.value * step_parts[2]}};
}

/// Near a zero of the sine, S and C r nearly cancel. So their leading parts are multiplied and added exactly,
/// and all that rounds is far smaller than the result.
inline DoubleDouble sine_of(const ReducedAngle& angle, std::uint32_t more_steps) {
    const DoubleDouble& s = sines[(angle.steps + more_steps) % 64];
    const DoubleDouble& c = sines[(angle.steps + more_steps + steps_in_a_quarter) % 64];
    const double r = angle.rest.sum();
    const double r2 = r * r;
    const double r4 = r2 * r2;
    const double sin_less_r =
        r * r2 * ((-1.0 / 6 + r2 * (1.0 / 120)) + r4 * (-1.0 / 5040 + r2 * (1.0 / 362880)));
    const double cos_less_1 = r2 * ((-0.5 + r2 * (1.0 / 24)) + r4 * (-1.0 / 720 + r2 * (1.0 / 40320)));
    const double top = top_half(angle.rest.high);
    const DoubleDouble lead = ordered_sum(s.high, c.high * top);
    const double small =
        (lead.low + s.low) + (c.high * ((angle.rest.high - top) + angle.rest.low) + c.low * r);
    return {lead.high, small + (s.sum() * cos_less_1 + c.sum() * sin_less_r)};
}

inline bool is_ordinary(double angle, double limit) {
    return std::abs(angle) >= tiny_angle && std::abs(angle) < limit;
}

/// The sine and cosine of each step as one double, for the functions of a `float`.
constexpr std::array<double, 64 + 2 * steps_in_a_quarter> plain_sines = [] {
    std::array<double, 64 + 2 * steps_in_a_quarter> all{};
    for (std::size_t i = 0; i < all.size(); ++i) all[i] = sines[i % 64].high + sines[i % 64].low;
    return all;
}();

/// Good to about 35 bits, for an angle that a `float` holds and that is not large.
inline double short_sine(double angle, std::uint32_t more_steps) {
    const Nearest steps(angle * steps_in_a_radian);
    const double r = (angle - steps.value * step_parts[0]) - steps.value * (step_parts[1] + step_parts[2]);
    const std::uint32_t at = static_cast<std::uint32_t>(steps.index) % 64 + more_steps;
    const double r2 = r * r;
    return plain_sines[at] * (1 + r2 * (-0.5 + r2 * (1.0 / 24))) +
           plain_sines[at + steps_in_a_quarter] * r * (1 + r2 * (-1.0 / 6 + r2 * (1.0 / 120)));
}

}  // namespace

double sin(double angle) {
    if (!is_ordinary(angle, infinity)) return std::isfinite(angle) ? angle : not_a_number;
    return sine_of(reduce(angle), 0).sum();
}

double cos(double angle) {
    if (!is_ordinary(angle, infinity)) return std::isfinite(angle) ? 1 : not_a_number;
    return sine_of(reduce(angle), steps_in_a_quarter).sum();
}

double tan(double angle) {
    if (!is_ordinary(angle, infinity)) return sin(angle);
    const ReducedAngle reduced = reduce(angle);
    const auto normal = [](DoubleDouble it) { return ordered_sum(it.high, it.low); };
    const DoubleDouble sine = normal(sine_of(reduced, 0));
    const DoubleDouble cosine = normal(sine_of(reduced, steps_in_a_quarter));
    const double quotient = sine.high / cosine.high;
    const DoubleDouble back = exact_product(quotient, cosine.high);
    return quotient +
           (((sine.high - back.high) - back.low) + (sine.low - quotient * cosine.low)) / cosine.high;
}

float sin(float angle) {
    return static_cast<float>(is_ordinary(angle, large_angle) ? short_sine(angle, 0) : sin(double{angle}));
}

float cos(float angle) {
    return static_cast<float>(std::abs(angle) < large_angle ? short_sine(angle, steps_in_a_quarter)
                                                            : cos(double{angle}));
}

float tan(float angle) {
    if (!is_ordinary(angle, large_angle)) return static_cast<float>(tan(double{angle}));
    return static_cast<float>(short_sine(angle, 0) / short_sine(angle, steps_in_a_quarter));
}

}  // namespace lockstep::fp
