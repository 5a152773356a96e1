#pragma once

#include <functional>

#include <lockstep/replay/bisect/step.hpp>
#include <lockstep/replay/delta.hpp>

namespace lockstep::detail {

/// One side's traced step, with its states packed under a budget.
class StepTrace {
public:
    using Step = std::function<void(const TraceOptions&, const TraceReport&)>;

    /// An `Error` from `step` becomes `failure`.
    StepTrace(const Step& step, std::size_t budget_bytes);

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

/// Compares a state of A with one of B, for sides whose hashes cannot be compared.
using StateComparison = std::function<FieldDifferences(Snapshot a, Snapshot b)>;

/// Where two traces of one step part, if they do: by their hashes, or by `by_states` if that is given. That
/// needs the state after every system, and without them only a failure is found.
std::optional<StepDifference> compare_traces(const StepTrace& a, const StepTrace& b,
                                             const DiffOptions& options,
                                             const StateComparison& by_states = {});

/// For games with checksums of their own. One often covers little, and notices a fault long after the fields
/// do, so those are asked first.
std::optional<StepDifference> compare_checksummed(const StepTrace& a, const StepTrace& b,
                                                  const DiffOptions& options);

using TraceComparison = std::function<std::optional<StepDifference>(const StepTrace&, const StepTrace&)>;

/// One side of a step that is about to be traced.
struct TracedSide {
    Simulation& simulation;
    std::function<StepTrace()> trace;
};

/// Finds the culprit, if `options` asks for it, and then traces the step on `input` and compares.
std::optional<StepDifference> explain_traces(const TracedSide& a, const TracedSide& b, const TickInput& input,
                                             const TraceComparison& compare, const StepOptions& options);

}  // namespace lockstep::detail
