#pragma once

/// NaNs in a state, told by their bits. Processors give a NaN different signs and payloads, so a hash takes
/// them all for one. A saved state keeps the bits as they are.

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>
#include <type_traits>

namespace lockstep {

class Simulation;

namespace detail {

constexpr bool is_nan_bits(std::uint32_t bits) { return bits << 1 > 0xff000000U; }
constexpr bool is_nan_bits(std::uint64_t bits) { return bits << 1 > 0xffe0000000000000U; }

/// What a hash takes for any NaN: the positive quiet one with no payload.
template <class Unsigned>
inline constexpr Unsigned hashed_nan =
    sizeof(Unsigned) == 4 ? Unsigned{0x7fc00000} : static_cast<Unsigned>(0x7ff8000000000000U);

/// False at no cost for a type that is no float.
template <class T>
bool has_nan([[maybe_unused]] const T* items, [[maybe_unused]] std::size_t count) {
    unsigned found = 0;
    if constexpr (std::is_floating_point_v<T>) {
        for (std::size_t i = 0; i < count; ++i) {
            std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t> bits = 0;
            std::memcpy(&bits, items + i, sizeof bits);
            found |= is_nan_bits(bits) ? 1U : 0U;
        }
    }
    return found != 0;
}

/// Stops a checked build, with the path of the first field that holds a NaN. `system` may be empty.
void report_nan(const Simulation& simulation, std::string_view system);

}  // namespace detail
}  // namespace lockstep
