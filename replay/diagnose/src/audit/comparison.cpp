#include "audit/comparison.hpp"

#include <algorithm>

#include <lockstep/replay/crash.hpp>

#include "audit/hidden.hpp"
#include "watch/culprit.hpp"
#include "watch/suspects.hpp"

namespace lockstep::detail {
namespace {

Finding finding_at(Tick tick, Check check, std::optional<std::string> failure = {}) {
    Finding finding;
    finding.tick = finding.earliest_tick = tick;
    finding.check = check;
    finding.failure = std::move(failure);
    return finding;
}

/// Compares every variation with one reference as they go. A search of each pair would run the reference once
/// for each, and a fault that comes by chance would be gone by the time that its fields were asked for.
class SideBySide {
public:
    /// With a `stretch` of more than one tick, the runs go ahead by that many. All end at the first mismatch,
    /// whose fields are those at the end of its stretch.
    SideBySide(const AuditPlan& plan, Tick stretch)
        : plan_(plan), stretch_(stretch), hashes_(plan.replay), tick_(plan.replay.first_tick()) {}

    Comparison run(const std::vector<Variation>& variations, Tick until) {
        start(variations);
        while (reference_ && tick_ < until && !variants_.empty()) {
            plan_.report(tick_, until);
            if (stretch_ > 1 && tick_ >= stretch_end_) send_ahead(std::min(until - tick_, stretch_));
            disturb();
            step();
        }
        if (reference_ && result_.ticks > 0 && tick_ == plan_.end) disturb();
        for (const Variant& variant : variants_) {
            if (tick_ < stretch_end_) break;
            failure_of([&] {
                if (variant.run && variant.run->idle()) result_.idle.push_back(variant.variation.check);
            });
        }
        return std::move(result_);
    }

private:
    struct Variant {
        Variation variation;
        std::unique_ptr<AuditRun> run;
    };

    void start(const std::vector<Variation>& variations) {
        try {
            reference_ = start_run(plan_);
            hash_ = reference_->simulation().full_hash();
        } catch (const ChildFailure& failure) {
            return fail_reference(failure.what(), std::nullopt);
        }
        compare_recording();
        for (const Variation& variation : variations) variants_.push_back({variation, nullptr});
        for_each_variant(std::nullopt,
                         [&](Variant& variant) { variant.run = start_run(plan_, variant.variation); });
    }

    /// A failure shows again in the step that it belongs to.
    void send_ahead(Tick ticks) {
        stretch_end_ = tick_ + ticks;
        failure_of([&] { reference_->run_ahead(stretch_end_); });
        for (const Variant& variant : variants_) failure_of([&] { variant.run->run_ahead(stretch_end_); });
    }

    /// Leaves only the reference and the runs that were `found`, and brings them to the end of the stretch.
    void finish_stretch(const std::vector<Mismatch>& found) {
        std::erase_if(variants_, [&](const Variant& it) {
            return std::ranges::find(found, it.variation, &Mismatch::variation) == found.end();
        });
        const auto finish = [&](std::unique_ptr<AuditRun>& run) {
            for (Tick tick = tick_; run && tick < stretch_end_; ++tick) {
                if (failure_of([&] { run->step(); })) run.reset();
            }
        };
        finish(reference_);
        for (Variant& variant : variants_) finish(variant.run);
        tick_ = std::max(tick_, stretch_end_);
    }

    void disturb() {
        for_each_variant(std::nullopt, [&](Variant& variant) { variant.run->disturb(tick_); });
    }

    void step() {
        if (!reference_) return;
        const Tick from = tick_;
        // Damage to the replay must throw here, where it is not taken for the game's failure.
        plan_.inputs(from, reference_->simulation());
        const std::optional<std::string> failure = failure_of([&] {
            reference_->step();
            hash_ = reference_->simulation().full_hash();
        });
        if (failure) return fail_reference(*failure, from);
        ++tick_;
        ++result_.ticks;
        compare_recording();
        for_each_variant(from, [&](Variant& variant) { variant.run->step(); });
    }

    /// Applies `action` to each variant, and ends the checks that then differ from the reference. Between
    /// steps, that is only for the runs that do something then.
    template <class Action>
    void for_each_variant(std::optional<Tick> step, const Action& action) {
        std::vector<Mismatch> found;
        for (Variant& variant : variants_) {
            if (has_check(found, variant.variation.check)) continue;
            if (!step && variant.run && !variant.run->disturbs()) continue;
            Hash hash = 0;
            std::optional<std::string> failure = failure_of([&] {
                action(variant);
                hash = variant.run->simulation().full_hash();
            });
            if (!failure && hash == hash_) continue;
            if (failure) variant.run.reset();
            const Tick tick = failure ? step.value_or(tick_) : tick_;
            found.push_back({variant.variation, finding_at(tick, variant.variation.check, std::move(failure)),
                             step, hash_, hash});
        }
        if (found.empty()) return;
        if (stretch_ > 1) finish_stretch(found);
        compare_fields(found);
        std::erase_if(variants_, [&](const Variant& it) { return has_check(found, it.variation.check); });
        if (has_check(found, Check::twin) || stretch_ > 1) reference_.reset();
        result_.mismatches.insert(result_.mismatches.end(), found.begin(), found.end());
    }

    /// Saving may itself be the fault, so every run saves and they all stay alike.
    void compare_fields(std::vector<Mismatch>& found) {
        const std::optional<Snapshot> expected = state_of(reference_.get());
        for (const Variant& variant : variants_) {
            const std::optional<Snapshot> actual = state_of(variant.run.get());
            for (Mismatch& mismatch : found) {
                if (!expected || !actual || mismatch.variation != variant.variation) continue;
                failure_of([&] {
                    mismatch.finding.step.fields = compare_states(*expected, *actual);
                    mismatch.finding.fields_tick = tick_;
                });
            }
        }
    }

    /// A state that cannot be saved costs a finding its fields, and no more.
    static std::optional<Snapshot> state_of(AuditRun* run) {
        std::optional<Snapshot> state;
        if (run != nullptr) failure_of([&] { state = run->simulation().snapshot(); });
        return state;
    }

    void compare_recording() {
        const std::optional<Hash> recorded = hashes_.at(tick_);
        if (result_.recording || !recorded) return;
        const Simulation& simulation = reference_->simulation();
        if (recorded == (simulation.abilities().checksum ? simulation.hash() : hash_)) return;
        result_.recording = finding_at(tick_, Check::twin);
        result_.recording->against_recording = true;
    }

    void fail_reference(const std::string& message, std::optional<Tick> step) {
        result_.mismatches.push_back({.finding = finding_at(tick_, Check::twin, message), .step = step});
        reference_.reset();
    }

    const AuditPlan& plan_;
    Tick stretch_;
    Tick stretch_end_ = 0;
    HashCursor hashes_;
    Tick tick_;
    /// The reference's, at `tick_`.
    Hash hash_ = 0;
    std::unique_ptr<AuditRun> reference_;
    std::vector<Variant> variants_;
    Comparison result_;
};

}  // namespace

bool has_check(const std::vector<Mismatch>& mismatches, Check check) {
    return std::any_of(mismatches.begin(), mismatches.end(),
                       [&](const Mismatch& mismatch) { return mismatch.finding.check == check; });
}

Comparison compare_runs(const AuditPlan& plan, const std::vector<Variation>& variations, Tick until) {
    return SideBySide(plan, 1).run(variations, until);
}

// Waking twenty processes for each tick costs more than their steps. So they run in stretches, and only if
// that finds something is it all done again tick by tick. A fault that came by chance, and does not come
// again, still counts.
Comparison screen_runs(const AuditPlan& plan, const std::vector<Variation>& variations, Tick until) {
    constexpr Tick stretch_ticks = 32;
    Comparison quick = SideBySide(plan, stretch_ticks).run(variations, until);
    if (quick.mismatches.empty()) return quick;
    Comparison close = compare_runs(plan, variations, until);
    if (close.mismatches.empty()) close.mismatches = std::move(quick.mismatches);
    return close;
}

namespace {

/// A fault that comes by chance may need several.
constexpr int tracing_attempts = 6;

bool repeats_between_steps(const AuditPlan& plan, const Mismatch& mismatch) {
    const Comparison again =
        compare_runs(plan, {mismatch.variation}, std::min(plan.end, mismatch.finding.tick + 1));
    if (again.mismatches.empty()) return false;
    const Mismatch& other = again.mismatches.front();
    return other.finding.tick == mismatch.finding.tick && other.reference_hash == mismatch.reference_hash &&
           other.variant_hash == mismatch.variant_hash;
}

bool may_have_hidden_state(Check check) {
    return check == Check::restore || check == Check::rollback || check == Check::reuse ||
           check == Check::queries || check == Check::think || check == Check::neighbours;
}

/// Brings two new runs to the step that parted, and traces it. Does nothing if they part earlier, or not
/// then.
void trace_mismatch(const AuditPlan& plan, Mismatch& mismatch, Tick step) {
    // A trace on threads has no draws, so the one to compare it with must have none.
    AuditPlan alike = plan;
    alike.plain.threading.while_tracing = mismatch.variation.check == Check::threads;
    const std::unique_ptr<AuditRun> reference = start_run(alike);
    const std::unique_ptr<AuditRun> variant = start_run(plan, mismatch.variation);
    for (Tick tick = plan.replay.first_tick();; ++tick) {
        plan.report(tick, step + 1);
        variant->disturb(tick);
        if (reference->simulation().full_hash() != variant->simulation().full_hash()) return;
        if (tick == step) break;
        reference->step();
        variant->step();
    }
    Finding& finding = mismatch.finding;
    const TickInput input = plan.inputs(step, reference->simulation());
    std::vector<Variable> variables;
    if (plan.debugger && may_have_hidden_state(finding.check))
        failure_of([&] {
            variables = find_hidden_variables(reference->simulation(), variant->simulation(), input);
        });
    std::optional<CrashWatch> crash;
    if (plan.debugger && finding.failure) failure_of([&] { crash.emplace(variant->simulation()); });
    const std::optional<StepDifference> difference =
        explain_step(reference->simulation(), variant->simulation(), input,
                     {.debugger = plan.debugger && !finding.failure});
    if (!difference) return;
    if (crash && difference->failure_b && difference->failure_b->crashed) finding.stack = crash->stack();
    crash.reset();
    const std::optional<SystemFailure>& failure =
        difference->failure_b ? difference->failure_b : difference->failure_a;
    if (finding.failure.has_value() != failure.has_value()) return;
    finding.step.system = failure ? failure->system : difference->system;
    if (finding.step.system == difference->system) finding.step.place = difference->place;
    finding.step.draws = difference->draws;
    finding.step.culprit = difference->culprit;
    for (const Variable& variable : variables) finding.hidden.push_back(trace_variable(plan, variable, step));
    finding.repeats = failure || (reference->simulation().full_hash() == mismatch.reference_hash &&
                                  variant->simulation().full_hash() == mismatch.variant_hash);
}

/// For a question that changes the state by itself, or crashes, between two steps.
void watch_question(const AuditPlan& plan, Mismatch& mismatch) {
    Finding& finding = mismatch.finding;
    const bool asks = finding.check == Check::queries || finding.check == Check::think;
    const bool writes = finding.step.fields && !finding.step.fields->differences.empty();
    if (!plan.debugger || !asks || !(writes || finding.failure)) return;
    const std::unique_ptr<AuditRun> run = start_run(plan, mismatch.variation);
    for (Tick tick = plan.replay.first_tick(); tick < finding.tick; ++tick) {
        plan.report(tick, finding.tick);
        run->disturb(tick);
        run->step();
    }
    if (finding.failure) {
        CrashWatch crash(run->simulation());
        try {
            run->disturb(finding.tick);
        } catch (const Error& error) {
            if (is_crash(error)) finding.stack = crash.stack();
        }
        return;
    }
    const Snapshot state = run->simulation().snapshot();
    finding.step.culprit = find_last_write(
        run->simulation(), [&] { run->disturb(finding.tick); },
        full_path(finding.step.fields->differences.front(), state.fields()));
    give_to_side_b(finding.step.culprit);
}

/// Watching moves the heap too, which can undo the order that parted the runs. Any other order that parts
/// them on that step shows the same line.
void watch_other_heaps(const AuditPlan& plan, Mismatch& mismatch) {
    constexpr std::uint32_t other_heaps = 8;
    Culprit& culprit = mismatch.finding.step.culprit;
    const bool unseen = culprit.obstacle && culprit.obstacle->kind == NoteKind::write_not_seen;
    if (mismatch.finding.check != Check::addresses || !unseen) return;
    for (std::uint32_t i = 0; i < other_heaps && !culprit.write; ++i) {
        Mismatch other = mismatch;
        other.variation.number += i + 1;
        failure_of([&] { trace_mismatch(plan, other, mismatch.step.value()); });
        if (other.finding.step.culprit.write) culprit = other.finding.step.culprit;
    }
}

}  // namespace

void explain_mismatch(const AuditPlan& plan, Mismatch& mismatch) {
    if (!mismatch.step) {
        mismatch.finding.repeats = repeats_between_steps(plan, mismatch);
        failure_of([&] { watch_question(plan, mismatch); });
        return;
    }
    // The finding stands, however these runs end.
    for (int attempt = 0; attempt < tracing_attempts && mismatch.finding.step.system.empty(); ++attempt) {
        if (failure_of([&] { trace_mismatch(plan, mismatch, *mismatch.step); })) return;
    }
    watch_other_heaps(plan, mismatch);
}

}  // namespace lockstep::detail
