#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

namespace lockstep::detail {

/// Entry `i` is `2^31 / sqrt(1 + i / 128)`.
inline constexpr auto inverse_root_table = [] {
    std::array<std::uint32_t, 385> table{};
    std::uint64_t root = std::uint64_t{1} << 28;
    for (std::size_t i = 0; i < table.size(); ++i) {
        // Two of Heron's steps suffice, as each entry starts from its neighbour.
        const std::uint64_t square = (std::uint64_t{1} << 63) / (128 + i);
        root = (root + square / root) / 2;
        root = (root + square / root) / 2;
        table[i] = static_cast<std::uint32_t>(root << 3);
    }
    return table;
}();

/// The square root, with 8 fraction bits and an error under one half, of a number of at least 2^62.
constexpr std::uint64_t estimate_root(std::uint64_t square) {
    const std::uint64_t top = square >> 32;
    const auto index = static_cast<std::size_t>(top >> 23) - 128;
    const std::uint64_t fall = inverse_root_table[index] - inverse_root_table[index + 1];
    const std::uint64_t inverse = inverse_root_table[index] - ((fall * (top & 0x7fffff)) >> 23);
    // The table gives 17 good bits, and one Newton step doubles them without a division.
    const std::uint64_t root = (top * inverse) >> 30;
    const auto residual = static_cast<std::int64_t>(square - root * root);
    const std::int64_t step = ((residual >> 20) * static_cast<std::int64_t>(inverse)) >> 35;
    return (root << 8) + static_cast<std::uint64_t>(step);
}

/// The integer nearest to the square root.
constexpr std::uint64_t rounded_root(std::uint64_t square) {
    if (square == 0) return 0;
    const int shift = std::countl_zero(square) / 2;
    const std::uint64_t root = estimate_root(square << (2 * shift)) >> (8 + shift);
    return root + (square > root * root + root ? 1U : 0U);
}

}  // namespace lockstep::detail
