#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

namespace lockstep {

inline constexpr bool little_endian = std::endian::native == std::endian::little;

/// Writes `value` at `to` with its lowest byte first.
template <class Unsigned>
void store_little(std::uint8_t* to, Unsigned value) {
    if constexpr (little_endian) {
        std::memcpy(to, &value, sizeof value);
    } else {
        for (std::size_t i = 0; i < sizeof value; ++i) to[i] = static_cast<std::uint8_t>(value >> (8 * i));
    }
}

/// Reads what `store_little` wrote.
template <class Unsigned>
Unsigned load_little(const std::uint8_t* from) {
    Unsigned value = 0;
    if constexpr (little_endian) {
        std::memcpy(&value, from, sizeof value);
    } else {
        for (std::size_t i = 0; i < sizeof value; ++i)
            value |= static_cast<Unsigned>(Unsigned{from[i]} << (8 * i));
    }
    return value;
}

}  // namespace lockstep
