#pragma once

#include <algorithm>
#include <cstdint>

#include <lockstep/sim/world.hpp>

namespace lockstep {

/// Whether it is this entity's turn, when each has one turn in `period` ticks and the turns are spread
/// evenly.
constexpr bool is_turn(Tick tick, Entity id, std::uint32_t period) { return (tick + id.index) % period == 0; }

/// Lets an entity update on one tick in N. On its turn it advances by the ticks until its next, so it covers
/// the same ground at any rate, and a picture blends over just those ticks.
struct Cadence {
    /// The ticks from the latest turn to the next.
    std::uint16_t span = 1;
    /// The ticks that are still to be skipped.
    std::uint16_t wait = 0;

    /// The ticks to simulate in this step: 0 unless it is the entity's turn.
    std::uint32_t ticks() const { return wait + 1 == span ? span : 0; }

    LOCKSTEP_FIELDS(span, wait)
};

/// Call this once a step, before the systems that read `Cadence::ticks`. On an entity's turn it asks
/// `period(Entity, const Pose&)` for N, from 1 to 255, which must follow from the state alone.
template <class Period>
void advance_cadences(World& world, Period period) {
    world.each<Cadence, const Pose>([&](Entity id, Cadence& cadence, const Pose& pose) {
        if (cadence.wait == 0) {
            const auto ticks = std::clamp<std::uint32_t>(period(id, pose), 1, 255);
            cadence.span = cadence.wait =
                static_cast<std::uint16_t>(ticks - (world.tick() + id.index) % ticks);
        }
        --cadence.wait;
    });
}

}  // namespace lockstep
