#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include <lockstep/sim/simulation.hpp>

namespace lockstep::viewer::detail {

/// Evenly spaced states under a memory budget. When it is reached, every other one goes.
class Keyframes {
public:
    struct Entry {
        Tick tick = 0;
        ByteView state;
    };

    Keyframes(Tick first_tick, std::size_t budget_bytes)
        : first_tick_(first_tick), budget_bytes_(budget_bytes) {}

    /// Keeps the state if `tick` is due and has none.
    void offer(Tick tick, const Simulation& simulation);
    /// The latest that is not after `tick`, until the next `offer`.
    std::optional<Entry> at_or_before(Tick tick) const;
    /// Their memory is kept for those that take their place, so this costs next to nothing.
    void drop_from(Tick tick);
    std::size_t bytes() const { return bytes_; }

private:
    bool due(Tick tick) const { return (tick - first_tick_) % spacing_ticks_ == 0; }
    std::size_t slot_of(Tick tick) const {
        return static_cast<std::size_t>((tick - first_tick_) / spacing_ticks_);
    }
    void drop_every_other();

    Tick first_tick_;
    std::size_t budget_bytes_;
    std::size_t bytes_ = 0;
    std::uint64_t spacing_ticks_ = 16;
    /// One for each tick that is due, and whether it holds that tick's state.
    std::vector<Bytes> states_;
    std::vector<bool> held_;
};

}  // namespace lockstep::viewer::detail
