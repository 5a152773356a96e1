#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include <lockstep/sim/fields/list.hpp>

namespace lockstep {

/// Changes to a game's process that a deterministic game does not notice.
struct Disturbance {
    /// Unless it is 0, shuffles the heap's free blocks before a match and each step, and so the addresses.
    std::uint64_t heap_seed = 0;
    /// Written over free heap and unused stack at the same moments.
    std::optional<std::uint8_t> fill;
    /// Unless it is empty, the global C and C++ locale. If it is not installed, C++ streams still get a
    /// decimal comma and grouped digits.
    std::string locale;

    friend bool operator==(const Disturbance&, const Disturbance&) = default;
    LOCKSTEP_FIELDS(heap_seed, fill, locale)
};

}  // namespace lockstep
