#pragma once

#include <optional>

#include <lockstep/replay/delta.hpp>

#include "format/chunk.hpp"

namespace lockstep::detail {

/// The first state of each span of this many ticks is stored whole, which bounds a seek.
inline constexpr Tick state_span_ticks = 256;

constexpr Tick state_span_start(Tick tick) { return tick - tick % state_span_ticks; }

/// Makes the payloads of a file's `STAT` or `SCEN` chunks, in rising order of ticks.
class StateEncoder {
public:
    Bytes encode(Tick tick, Bytes whole) {
        if (!tick_ || *tick_ < state_span_start(tick)) previous_.clear();
        Bytes payload = deltas_.encode(previous_, whole);
        previous_ = std::move(whole);
        tick_ = tick;
        return payload;
    }

    /// The tick of the last state.
    std::optional<Tick> tick() const { return tick_; }

private:
    DeltaEncoder deltas_;
    Bytes previous_;
    std::optional<Tick> tick_;
};

}  // namespace lockstep::detail
