#pragma once

/// Times a step in the process that runs it. This is no part of `sim`, which never reads a clock.

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include <lockstep/sim/fields.hpp>
#include <lockstep/sim/simulation.hpp>

namespace lockstep {

using Nanoseconds = std::uint64_t;
/// Tells the time, which must never go back.
using ProfileClock = std::function<Nanoseconds()>;

/// The system's steady clock.
Nanoseconds steady_nanoseconds();

/// The time from one `begin_system` to the next, or to the end of the step.
struct TimedSystem {
    std::string name;
    Nanoseconds time = 0;
    LOCKSTEP_FIELDS(name, time)
};

struct TimedStep {
    /// In the order in which they ran. The first is `step`: whatever comes before any system is named.
    std::vector<TimedSystem> systems;
    Nanoseconds hashing = 0;
    Hash hash = 0;
    LOCKSTEP_FIELDS(systems, hashing, hash)
};

/// Steps, then hashes once. Chunks still run on the simulation's executor. Replaces `out`, reusing its
/// memory.
void time_step(Simulation& simulation, const TickInput& input, const ProfileClock& clock, TimedStep& out);

}  // namespace lockstep
