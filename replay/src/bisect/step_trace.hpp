#pragma once

#include <lockstep/replay/bisect/step.hpp>

#include "format/delta.hpp"

namespace lockstep::detail {

/// One side's traced step, with its states packed under a budget.
class StepTrace {
public:
    /// Steps `simulation`. What it throws becomes `failure`.
    StepTrace(Simulation& simulation, const TickInput& input, std::size_t budget_bytes);

    /// Those that ended, without their states.
    const std::vector<TracedSystem>& systems() const { return systems_; }
    const std::optional<SystemFailure>& failure() const { return failure_; }

    /// Whether the state after system `index` was kept. The last always is, if the game lists its fields.
    bool has_state(std::size_t index) const;
    Snapshot state(std::size_t index) const;

private:
    std::vector<TracedSystem> systems_;
    std::optional<SystemFailure> failure_;
    /// Of the first systems, each against the one before.
    std::vector<Bytes> deltas_;
    Bytes last_;
};

}  // namespace lockstep::detail
