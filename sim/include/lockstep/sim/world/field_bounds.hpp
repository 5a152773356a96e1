#pragma once

#include <cstdint>

#include <lockstep/sim/math/fixed.hpp>

namespace lockstep {

/// An integer or a `Fixed`, as one end of `FieldBounds`.
struct FieldBound {
    static constexpr std::int64_t one = Fixed(1).raw();

    constexpr FieldBound(std::int32_t whole) : raw(whole * one) {}
    constexpr FieldBound(Fixed value) : raw(value.raw()) {}

    std::int64_t raw;
};

/// The least and the greatest value that content may give to a field.
struct FieldBounds {
    FieldBound least;
    FieldBound most;
};

}  // namespace lockstep
