#pragma once

/// Measures the float functions against MPFR.

#include <bit>
#include <cmath>
#include <random>
#include <string>
#include <vector>

#include <mpfr.h>

#include <lockstep/sim/math/float.hpp>

namespace lockstep::test {

template <class T>
struct FloatFunction {
    const char* name;
    T (*ours)(T, T);
    int (*exact)(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t);
};

template <int (*Function)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t)>
int of_first(mpfr_ptr result, mpfr_srcptr x, mpfr_srcptr /*unused*/, mpfr_rnd_t rounding) {
    return Function(result, x, rounding);
}

template <class T>
std::vector<FloatFunction<T>> float_functions() {
    return {{"sin", [](T x, T) { return fp::sin(x); }, of_first<mpfr_sin>},
            {"cos", [](T x, T) { return fp::cos(x); }, of_first<mpfr_cos>},
            {"tan", [](T x, T) { return fp::tan(x); }, of_first<mpfr_tan>},
            {"asin", [](T x, T) { return fp::asin(x); }, of_first<mpfr_asin>},
            {"acos", [](T x, T) { return fp::acos(x); }, of_first<mpfr_acos>},
            {"atan", [](T x, T) { return fp::atan(x); }, of_first<mpfr_atan>},
            {"atan2", [](T y, T x) { return fp::atan2(y, x); }, mpfr_atan2},
            {"exp", [](T x, T) { return fp::exp(x); }, of_first<mpfr_exp>},
            {"log", [](T x, T) { return fp::log(x); }, of_first<mpfr_log>},
            {"pow", [](T x, T y) { return fp::pow(x, y); }, mpfr_pow},
            {"hypot", [](T x, T y) { return fp::hypot(x, y); }, mpfr_hypot}};
}

class BigFloat {
public:
    explicit BigFloat(double value = 0) { mpfr_init2(number_, 128), mpfr_set_d(number_, value, MPFR_RNDN); }
    BigFloat(const BigFloat&) = delete;
    BigFloat& operator=(const BigFloat&) = delete;
    ~BigFloat() { mpfr_clear(number_); }

    mpfr_ptr get() { return number_; }

private:
    mpfr_t number_;
};

/// How far our result is from the true one, in ULPs of that. A wrong sign, infinity or NaN is infinitely far.
template <class T>
double error_of(const FloatFunction<T>& function, T x, T y) {
    using Limits = std::numeric_limits<T>;
    BigFloat exact;
    function.exact(exact.get(), BigFloat(x).get(), BigFloat(y).get(), MPFR_RNDN);
    const T ours = function.ours(x, y);
    const auto nearest = static_cast<T>(mpfr_get_d(exact.get(), MPFR_RNDN));
    if (std::isnan(nearest) || std::isnan(ours))
        return std::isnan(nearest) && std::isnan(ours) && !std::signbit(ours) ? 0 : INFINITY;
    if (std::signbit(nearest) != std::signbit(ours)) return INFINITY;
    if (std::isinf(nearest) || std::isinf(ours) || mpfr_zero_p(exact.get()))
        return nearest == ours ? 0 : INFINITY;
    const long last_place = std::max<long>(mpfr_get_exp(exact.get()), Limits::min_exponent) - Limits::digits;
    mpfr_sub_d(exact.get(), exact.get(), ours, MPFR_RNDN);
    mpfr_mul_2si(exact.get(), exact.get(), -last_place, MPFR_RNDN);
    return std::abs(mpfr_get_d(exact.get(), MPFR_RNDN));
}

/// Any bits; everyday sizes; and the neighbours of the places where a method changes or cancels.
template <class T>
T hard_argument(std::mt19937_64& random) {
    using Bits = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;
    const double unit = static_cast<double>(static_cast<std::int64_t>(random())) * 0x1p-63;
    const auto small = static_cast<int>(random() % 64);
    const auto beside = [&](double place) {
        return std::bit_cast<T>(
            static_cast<Bits>(std::bit_cast<Bits>(static_cast<T>(place)) + small % 8 - 4));
    };
    switch (random() % 8) {
        case 0:
            return std::bit_cast<T>(static_cast<Bits>(random()));
        case 1:
            return static_cast<T>(unit);
        case 2:
            return static_cast<T>(unit * 10);
        case 3:
            return static_cast<T>(unit * (sizeof(T) == 4 ? 110 : 750));
        case 4:
            return static_cast<T>(std::ldexp(unit, small - 35));
        case 5:
            return static_cast<T>(1 + std::ldexp(unit, -small));
        case 6:
            return beside(std::round(std::ldexp(unit, small / 2)) * (M_PI / 64));
        default:
            return beside(std::round(unit * 256) / 128);
    }
}

struct WorstCase {
    double error = 0;
    double x = 0;
    double y = 0;
};

template <class T>
WorstCase worst_case(const FloatFunction<T>& function, std::uint64_t seed, std::uint64_t count) {
    std::mt19937_64 random(seed);
    WorstCase worst;
    for (std::uint64_t i = 0; i < count; ++i) {
        const T x = hard_argument<T>(random);
        T y = hard_argument<T>(random);
        // Powers near the ends of the range magnify the logarithm's error most.
        if (function.exact == mpfr_pow && i % 2 == 0) y = static_cast<T>(y / std::log(std::abs(x)));
        if (const double error = error_of(function, x, y); error > worst.error) worst = {error, x, y};
    }
    return worst;
}

}  // namespace lockstep::test
