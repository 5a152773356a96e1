#pragma once

#include <chrono>
#include <cstdint>

#include <lockstep/sim/base/types.hpp>
#include <lockstep/sim/math/fixed.hpp>

namespace lockstep {

/// How a `TickClock` runs.
struct TickClockOptions {
    /// Ticks a second, from 1 to a billion.
    std::uint32_t tick_rate = default_tick_rate;
    /// The most ticks that one call to `advance` returns; at least 1.
    std::uint32_t max_catch_up_ticks = 5;
};

/// Turns the time between frames into whole ticks, without drift. It reads no clock itself.
class TickClock {
public:
    TickClock() = default;
    /// Throws `Error` if an option is out of range.
    explicit TickClock(TickClockOptions options);

    /// Adds the time since the last call and returns the ticks to run now. Ticks beyond the catch-up limit
    /// are dropped, and a negative time counts as none.
    std::uint32_t advance(std::chrono::nanoseconds elapsed);

    /// How far the present lies between the last tick and the next, in [0, 1).
    Fixed blend() const;

    /// The least time that makes another tick due.
    std::chrono::nanoseconds until_next_tick() const;

    /// The ticks that stalls have cost so far.
    std::uint64_t dropped_ticks() const { return dropped_ticks_; }

private:
    TickClockOptions options_;
    /// Billionths of a tick, in which a nanosecond is a whole number at any rate.
    std::uint64_t progress_ = 0;
    std::uint64_t dropped_ticks_ = 0;
};

}  // namespace lockstep
