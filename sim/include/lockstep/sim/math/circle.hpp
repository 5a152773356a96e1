#pragma once

/// Sine and arctangent on bare integers, by interpolation in tables that the compiler works out.

#include <array>
#include <cstddef>
#include <cstdint>

namespace lockstep::detail {

/// `atan(rise / 128)` in radians times 2^34, by Euler's series, whose terms at least halve.
constexpr std::uint64_t series_arctangent(std::uint64_t rise) {
    constexpr std::uint64_t run = 128;
    const std::uint64_t hypotenuse_squared = run * run + rise * rise;
    std::uint64_t sum = 0;
    std::uint64_t term = ((rise * run) << 34) / hypotenuse_squared;
    for (std::uint64_t n = 2; term != 0; n += 2) {
        sum += term;
        term = term * n * rise * rise / ((n + 1) * hypotenuse_squared);
    }
    return sum;
}

/// Pi / 4 times 2^34.
inline constexpr std::uint64_t quarter_pi = series_arctangent(128);

/// The sine by Taylor's series; the argument in radians and the result are both times 2^30.
constexpr std::int64_t series_sine(std::int64_t radians) {
    const std::int64_t squared = (radians * radians) >> 30;
    std::int64_t sum = 0;
    std::int64_t term = radians;
    for (std::int64_t n = 2; term != 0; n += 2) {
        sum += term;
        term = -term * squared / ((n * (n + 1)) << 30);
    }
    return sum;
}

/// A quarter turn in 512 steps, times 2^30. A spare entry lets the end interpolate like the rest.
inline constexpr auto sine_table = [] {
    std::array<std::int32_t, 514> table{};
    for (std::size_t i = 0; i < table.size(); ++i) {
        table[i] = static_cast<std::int32_t>(series_sine(static_cast<std::int64_t>((quarter_pi * i) >> 12)));
    }
    return table;
}();

/// Slopes from 0 to 1 in 128 steps and a spare, in 2^32nds of a turn.
inline constexpr auto arctangent_table = [] {
    std::array<std::int32_t, 130> table{};
    for (std::size_t i = 0; i < table.size(); ++i) {
        table[i] = static_cast<std::int32_t>((series_arctangent(i) << 29) / quarter_pi);
    }
    return table;
}();

/// Reads `table` at a position that has `bits` fraction bits.
template <std::size_t Size>
constexpr std::int32_t interpolate(const std::array<std::int32_t, Size>& table, std::uint32_t position,
                                   int bits) {
    const std::size_t index = position >> bits;
    const std::int64_t rise = table[index + 1] - table[index];
    return table[index] + static_cast<std::int32_t>((rise * (position & ((1U << bits) - 1))) >> bits);
}

/// `value`, or `mirror - value` if `flip` is set. It has no branch, since quadrants are unpredictable.
constexpr std::uint32_t reflect_if(bool flip, std::uint32_t value, std::uint32_t mirror) {
    const std::uint32_t mask = 0U - static_cast<std::uint32_t>(flip);
    return (value ^ mask) + ((mirror + 1) & mask);
}

/// A quarter turn as a phase, which has 2^32 steps to the turn.
inline constexpr std::uint32_t quarter_phase = 1U << 30;

/// The sine of a phase, times 65536.
constexpr std::int32_t sine(std::uint32_t phase) {
    constexpr std::uint32_t half = 2 * quarter_phase;
    const std::uint32_t folded = reflect_if((phase & quarter_phase) != 0, phase % half, half);
    const auto height = static_cast<std::uint32_t>(interpolate(sine_table, folded, 21) + (1 << 13)) >> 14;
    return static_cast<std::int32_t>(reflect_if(phase >= half, height, 0));
}

/// The direction of a point in 65536ths of a turn; 0 for the origin.
constexpr std::uint16_t arctangent(std::int32_t y, std::int32_t x) {
    if ((x | y) == 0) return 0;
    const std::uint32_t across = reflect_if(x < 0, static_cast<std::uint32_t>(x), 0);
    const std::uint32_t up = reflect_if(y < 0, static_cast<std::uint32_t>(y), 0);
    const bool steep = up > across;
    const std::uint32_t rise = steep ? across : up;
    const std::uint32_t run = across ^ up ^ rise;
    const auto slope = static_cast<std::uint32_t>((std::uint64_t{rise} << 23) / run);
    const auto octant = static_cast<std::uint32_t>(interpolate(arctangent_table, slope, 16) + 0x8000) >> 16;
    const std::uint32_t quadrant = reflect_if(steep, octant, 0x4000);
    return static_cast<std::uint16_t>(reflect_if(y < 0, reflect_if(x < 0, quadrant, 0x8000), 0));
}

}  // namespace lockstep::detail
