#pragma once

#include <cstddef>
#include <cstdint>
#include <map>

#include <lockstep/sim/simulation.hpp>

namespace lockstep::viewer::detail {

/// Evenly spaced states under a memory budget. When it is reached, every other one goes.
class Keyframes {
public:
    using Entry = std::map<Tick, Bytes>::value_type;

    explicit Keyframes(std::size_t budget_bytes) : budget_bytes_(budget_bytes) {}

    /// Keeps the state if `tick` is due and has none.
    void offer(Tick tick, const Simulation& simulation);
    /// The latest that is not after `tick`, or null.
    const Entry* at_or_before(Tick tick) const;
    void drop_from(Tick tick);
    std::size_t bytes() const { return bytes_; }

private:
    bool due(Tick tick) const { return tick % spacing_ticks_ == 0; }
    template <class Predicate>
    void drop_if(Predicate unwanted);

    std::size_t budget_bytes_;
    std::size_t bytes_ = 0;
    std::uint64_t spacing_ticks_ = 16;
    std::map<Tick, Bytes> states_;
};

}  // namespace lockstep::viewer::detail
