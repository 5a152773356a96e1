#pragma once

/// Float functions that give the same bits on every target. See docs/reference/floats.md.

#include <cfloat>
#include <cmath>
#include <concepts>
#include <limits>

#if defined(__FAST_MATH__) || defined(_M_FP_FAST) || FLT_EVAL_METHOD == 2
#error "Lockstep: this target's floats are not exact. Call lockstep_exact_floats(TARGET) in CMake."
#endif

/// Each result is within 1 ULP of the true one. Zeros, infinities and NaNs behave as in C.
namespace lockstep::fp {

/// Angles are in radians, and may be of any size.
float sin(float angle);
double sin(double angle);
float cos(float angle);
double cos(double angle);
float tan(float angle);
double tan(double angle);

float asin(float x);
double asin(double x);
float acos(float x);
double acos(double x);
float atan(float x);
double atan(double x);
float atan2(float y, float x);
double atan2(double y, double x);

float exp(float x);
double exp(double x);
float log(float x);
double log(double x);
float pow(float base, float exponent);
double pow(double base, double exponent);
float hypot(float x, float y);
double hypot(double x, double y);

template <class T>
concept Float = std::same_as<T, float> || std::same_as<T, double>;

/// The same in either order: -0 is less than 0, and a NaN loses to any number.
template <Float T>
T min(T a, T b) {
    return a < b || std::isnan(b) || (a == b && std::signbit(a)) ? a : b;
}

template <Float T>
T max(T a, T b) {
    return a > b || std::isnan(b) || (a == b && std::signbit(b)) ? a : b;
}

/// Rounds toward zero, as a cast does. A number out of range gives the nearest end, and a NaN gives 0; there,
/// a cast gives something else on each processor.
template <std::integral Integer, Float T>
    requires(!std::same_as<Integer, bool>)
Integer to_integer(T number) {
    using Limits = std::numeric_limits<Integer>;
    // Both ends are powers of two, which a float holds exactly.
    constexpr T beyond = static_cast<T>(Integer{1} << (Limits::digits - 1)) * 2;
    if (number >= beyond) return Limits::max();
    if (number <= static_cast<T>(Limits::min())) return Limits::min();
    return std::isnan(number) ? Integer{0} : static_cast<Integer>(number);
}

}  // namespace lockstep::fp
