#pragma once

#include <compare>
#include <cstdint>

#include <lockstep/sim/fields/list.hpp>

namespace lockstep {

/// The identity of one thing in a world or a scene. An index is reused; an index and generation never are.
struct Entity {
    std::uint32_t index = 0;
    /// Starts at 1, so a default `Entity` refers to nothing.
    std::uint32_t generation = 0;

    constexpr explicit operator bool() const { return generation != 0; }
    friend constexpr auto operator<=>(const Entity&, const Entity&) = default;

    LOCKSTEP_FIELDS(index, generation)
};

}  // namespace lockstep
