#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include <lockstep/sim/fields/list.hpp>

namespace lockstep {

/// What differs between two players' machines. A server refuses any part that it cannot arrange.
struct Surroundings {
    enum class Rounding : std::uint8_t { unchanged, upward, toward_zero };

    /// Written over each block as it is freed.
    std::optional<std::uint8_t> freed_fill;
    /// These two are set before a match and each step, as a driver might leave them.
    Rounding rounding = Rounding::unchanged;
    bool flush_denormals = false;
    bool other_date = false;
    /// Unless it is empty, the value of TZ.
    std::string time_zone;
    bool reversed_directories = false;

    friend bool operator==(const Surroundings&, const Surroundings&) = default;
    LOCKSTEP_FIELDS(freed_fill, rounding, flush_denormals, other_date, time_zone, reversed_directories)
};

/// Changes to a game's process that a deterministic game does not notice.
struct Disturbance {
    /// Unless it is 0, shuffles the heap's free blocks before a match and each step, and so the addresses.
    std::uint64_t heap_seed = 0;
    /// Written over free heap and unused stack at the same moments.
    std::optional<std::uint8_t> fill;
    /// Unless it is empty, the global C and C++ locale. If it is not installed, C++ streams still get a
    /// decimal comma and grouped digits.
    std::string locale;
    /// It travels in a request of its own.
    Surroundings surroundings;

    friend bool operator==(const Disturbance&, const Disturbance&) = default;
    LOCKSTEP_FIELDS(heap_seed, fill, locale)
};

}  // namespace lockstep
