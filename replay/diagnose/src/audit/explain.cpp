#include <algorithm>

#include "audit/attempt.hpp"
#include "audit/comparison.hpp"

namespace lockstep::detail {
namespace {

/// A fault that comes by chance may need several.
constexpr int tracing_attempts = 6;

bool repeats_between_steps(const AuditPlan& plan, const Parting& parting) {
    const Comparison again =
        compare_runs(plan, {parting.variation}, std::min(plan.end, parting.finding.tick + 1));
    if (again.partings.empty()) return false;
    const Parting& other = again.partings.front();
    return other.finding.tick == parting.finding.tick && other.reference_hash == parting.reference_hash &&
           other.variant_hash == parting.variant_hash;
}

/// Brings two new runs to the step that parted, and traces it. Does nothing if they part earlier, or not
/// then.
void trace_parting(const AuditPlan& plan, Parting& parting, Tick step) {
    // A trace on threads has no draws, so the one to compare it with must have none.
    AuditPlan alike = plan;
    alike.plain.threading.while_tracing = parting.variation.check == Check::threads;
    const std::unique_ptr<AuditRun> reference = start_run(alike);
    const std::unique_ptr<AuditRun> variant = start_run(plan, parting.variation);
    InputCursor inputs(plan.replay);
    for (Tick tick = plan.replay.first_tick();; ++tick) {
        plan.report(tick, step + 1);
        variant->disturb(tick);
        if (reference->simulation().hash() != variant->simulation().hash()) return;
        if (tick == step) break;
        reference->simulation().step(inputs.at(tick));
        variant->simulation().step(inputs.at(tick));
    }
    const std::optional<StepDifference> difference =
        explain_step(reference->simulation(), variant->simulation(), inputs.at(step));
    if (!difference) return;
    Finding& finding = parting.finding;
    const std::optional<SystemFailure>& failure =
        difference->failure_b ? difference->failure_b : difference->failure_a;
    if (finding.failure.has_value() != failure.has_value()) return;
    finding.system = failure ? failure->system : difference->system;
    if (finding.system == difference->system) finding.place = difference->place;
    finding.draws = difference->draws;
    finding.repeats = failure || (reference->simulation().hash() == parting.reference_hash &&
                                  variant->simulation().hash() == parting.variant_hash);
}

}  // namespace

void explain_parting(const AuditPlan& plan, Parting& parting) {
    if (!parting.step) {
        parting.finding.repeats = repeats_between_steps(plan, parting);
        return;
    }
    // The finding stands, however these runs end.
    for (int attempt = 0; attempt < tracing_attempts && !parting.finding.system; ++attempt) {
        if (failure_of([&] { trace_parting(plan, parting, *parting.step); })) return;
    }
}

}  // namespace lockstep::detail
