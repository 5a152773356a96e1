#pragma once

#include <cstdint>

#include <lockstep/sim/fields/source.hpp>

namespace lockstep::net::detail {

/// Appends `value` in groups of seven bits, lowest first.
inline void put_number(Bytes& out, std::uint64_t value) {
    for (; value >= 0x80; value >>= 7) out.push_back(static_cast<std::uint8_t>(value | 0x80));
    out.push_back(static_cast<std::uint8_t>(value));
}

/// Reads at most 56 bits, so that sums of a few cannot overflow. Throws `Error` for more.
inline std::uint64_t get_number(Source& source) {
    std::uint64_t value = 0;
    for (int shift = 0; shift < 56; shift += 7) {
        const auto byte = source.get<std::uint8_t>();
        value |= std::uint64_t{byte & 0x7FU} << shift;
        if (byte < 0x80) return value;
    }
    source.fail("a number is too long");
}

}  // namespace lockstep::net::detail
