#pragma once

/// Numbers in groups of seven bits, lowest first, with the top bit set in each byte but the last.

#include <cstdint>
#include <limits>

#include <lockstep/sim/fields/source.hpp>

namespace lockstep {

inline void put_varint(Bytes& out, std::uint64_t value) {
    for (; value >= 0x80; value >>= 7) out.push_back(static_cast<std::uint8_t>(value | 0x80));
    out.push_back(static_cast<std::uint8_t>(value));
}

/// Throws `Error` above `most`, or for more bytes than `Unsigned` needs. A 64-bit number has at most 56 bits,
/// so that sums of a few cannot overflow.
template <class Unsigned = std::uint64_t>
Unsigned get_varint(Source& source, Unsigned most = std::numeric_limits<Unsigned>::max()) {
    constexpr int bits = sizeof(Unsigned) < 8 ? std::numeric_limits<Unsigned>::digits : 56;
    std::uint64_t value = 0;
    for (int shift = 0; shift < bits; shift += 7) {
        const std::uint64_t byte = source.get<std::uint8_t>();
        value |= (byte & 0x7f) << shift;
        if (value > most) source.fail("a number is out of bounds");
        if (byte < 0x80) return static_cast<Unsigned>(value);
    }
    source.fail("a number is too long");
}

}  // namespace lockstep
