#pragma once

#include <string>
#include <string_view>

#include <lockstep/sim/base/types.hpp>
#include <lockstep/sim/fields/list.hpp>

namespace lockstep {

class Rules;
class World;

/// How a match was decided. It is the global `outcome`; the world goes on stepping afterwards.
struct Outcome {
    /// Such as `won`. Empty while the match is open.
    std::string result;
    /// The tick whose input decided it.
    Tick tick = 0;
    LOCKSTEP_FIELDS(result, tick)
};

/// Decides the match, unless it is already decided, and shows the cosmetic event `outcome`.
void decide(World& world, std::string_view result);

/// Registers the global, the cosmetic event and the HUD value, each called `outcome`.
void add_outcome(Rules& rules);

}  // namespace lockstep
