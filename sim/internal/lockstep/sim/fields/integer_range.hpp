#pragma once

#include <cstdint>

#include <lockstep/sim/fields/schema.hpp>

namespace lockstep::detail {

struct IntegerRange {
    std::int64_t least = 0;
    std::uint64_t most = 0;
};

/// What a field of an integer kind can hold.
inline IntegerRange integer_range(Kind kind) {
    const bool is_signed = to_string(kind).starts_with('i');
    const std::uint64_t most = UINT64_MAX >> (64 - 8 * scalar_size(kind) + (is_signed ? 1 : 0));
    return {is_signed ? -static_cast<std::int64_t>(most) - 1 : 0, most};
}

}  // namespace lockstep::detail
