#pragma once

/// What `Simulation::trace` reports of one step.

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <lockstep/sim/base/entity.hpp>
#include <lockstep/sim/snapshot.hpp>

namespace lockstep {

struct SourcePlace {
    /// As the compiler saw it; empty if it is not known.
    std::string file;
    std::uint32_t line = 0;
    /// Comparable only within one build.
    std::uint32_t column = 0;

    friend bool operator==(const SourcePlace&, const SourcePlace&) = default;
    LOCKSTEP_FIELDS(file, line, column)
};

/// One call of a function of `Draws`.
struct TracedDraw {
    /// The stream's name, or `#` and its id if the text is not known.
    std::string stream;
    /// None unless a `World` drew for an entity.
    Entity entity;
    /// The integer, the raw `Fixed` or `Angle`, the index picked, or the number of items shuffled.
    std::int64_t result = 0;
    SourcePlace place;

    friend bool operator==(const TracedDraw&, const TracedDraw&) = default;
    LOCKSTEP_FIELDS(stream, entity, result, place)
};

/// One system's part of a step. The first is called `step`, and is all that runs before a `begin_system`.
struct TracedSystem {
    static constexpr std::uint32_t most_draws = 1'000'000;

    std::string name;
    SourcePlace place;
    /// The first `most_draws`.
    std::vector<TracedDraw> draws;
    /// Of the state that it left. The last system's is the step's.
    Hash hash = 0;
    /// That state, if it was asked for and the game lists its fields.
    std::optional<Snapshot> state;
    /// The system that runs next, and so the one to blame if the game now fails. Empty after the last.
    std::string next;

    LOCKSTEP_FIELDS(name, place, draws, hash, state, next)
};

struct TraceOptions {
    bool states = false;
    /// Raises SIGTRAP just before each system of this name, which stops a debugger there.
    std::string break_before;

    LOCKSTEP_FIELDS(states, break_before)
};

using TraceReport = std::function<void(TracedSystem)>;

}  // namespace lockstep
