#pragma once

/// The rounding and overflow rules, on bare integers. Every math type is built from these.

#include <concepts>
#include <cstdint>
#include <limits>
#include <type_traits>

#include <lockstep/sim/base/assert.hpp>

#ifdef LOCKSTEP_CHECKED
/// The other arguments are those of `check_failed`.
#define LOCKSTEP_DETAIL_CHECK(condition, ...) \
    ((condition) ? void() : ::lockstep::detail::check_failed(__FILE__, __LINE__, __VA_ARGS__))
#else
#define LOCKSTEP_DETAIL_CHECK(condition, ...) static_cast<void>(sizeof(condition))
#endif

namespace lockstep {

/// An integer type that holds a number: not `bool`, nor plain `char`, whose sign differs between platforms.
template <class T>
concept Integer = std::integral<T> && !std::same_as<T, bool> && !std::same_as<T, char>;

namespace detail {

/// The number `raw / 2^fraction_bits`.
struct Operand {
    std::int64_t raw = 0;
    int fraction_bits = 0;
};

/// Each stops a checked build, with the game's own line in place of the given one if the program has debug
/// information. They return only if a `Witness` excuses it.
void check_failed(const char* file, int line, const char* fault);
/// For a number that is too large.
void check_failed(const char* file, int line, Operand value);
/// For an operation whose result is.
void check_failed(const char* file, int line, Operand a, char operation, Operand b);

/// The low 32 bits of `value`. A checked build asserts that nothing is lost.
template <Integer T>
constexpr std::int32_t narrow(T value, [[maybe_unused]] int fraction_bits = 0) {
    const auto low = static_cast<std::int32_t>(value);
    LOCKSTEP_DETAIL_CHECK(static_cast<T>(low) == value && (std::is_signed_v<T> || low >= 0),
                          Operand{static_cast<std::int64_t>(value), fraction_bits});
    return low;
}

constexpr std::uint64_t magnitude(std::int64_t value) {
    const auto bits = static_cast<std::uint64_t>(value);
    return value < 0 ? 0 - bits : bits;
}

/// `value / 2^bits` to the nearest integer, ties away from zero. `bits` is 1 to 62.
constexpr std::int64_t shift_rounded(std::int64_t value, int bits) {
    const std::uint64_t half = (std::uint64_t{1} << (bits - 1)) - (value < 0 ? 1U : 0U);
    return static_cast<std::int64_t>(static_cast<std::uint64_t>(value) + half) >> bits;
}

/// The nearest integer to the quotient, ties away from zero. Over zero it is the largest int32 with the
/// numerator's sign, or 0 for 0.
constexpr std::int64_t divide_rounded(std::int64_t numerator, std::int64_t denominator) {
    LOCKSTEP_DETAIL_CHECK(denominator != 0, "fixed-point division by zero");
    if (denominator == 0) {
        constexpr std::int64_t largest = std::numeric_limits<std::int32_t>::max();
        if (numerator == 0) return 0;
        return numerator < 0 ? -largest : largest;
    }
    const std::uint64_t divisor = magnitude(denominator);
    const std::uint64_t quotient = (magnitude(numerator) + divisor / 2) / divisor;
    return static_cast<std::int64_t>((numerator ^ denominator) < 0 ? 0 - quotient : quotient);
}

}  // namespace detail
}  // namespace lockstep
