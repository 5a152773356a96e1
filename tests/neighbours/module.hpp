#pragma once

#include <cstdint>

#include <lockstep/sim/world.hpp>

namespace lockstep::neighbours {

struct Fuel {
    std::int32_t litres = 0;

    LOCKSTEP_FIELDS(litres)
};

struct Refill {
    std::int32_t litres = 0;

    LOCKSTEP_FIELDS(litres)
};

/// Registers `Fuel`, a handler for `Refill`, and an element `Secret` of the module's unnamed namespace.
[[gnu::visibility("default")]] void add_module(Rules& rules);
[[gnu::visibility("default")]] const detail::TypeKey& fuel_key_of_module();

}  // namespace lockstep::neighbours
