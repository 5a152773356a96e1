#include "audit/comparison.hpp"

#include <algorithm>

#include "audit/attempt.hpp"

namespace lockstep::detail {
namespace {

class SideBySide {
public:
    explicit SideBySide(const AuditPlan& plan)
        : plan_(plan), inputs_(plan.replay), hashes_(plan.replay), tick_(plan.replay.first_tick()) {}

    Comparison run(const std::vector<Variation>& variations, Tick until) {
        start(variations);
        while (reference_ && tick_ < until && !variants_.empty()) {
            plan_.report(tick_, until);
            for_each_variant(std::nullopt, [&](Variant& variant) { variant.run->disturb(tick_); });
            step();
        }
        for (const Variant& variant : variants_) {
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
            hash_ = reference_->simulation().hash();
        } catch (const ChildFailure& failure) {
            return fail_reference(failure.what(), std::nullopt);
        }
        compare_recording();
        for (const Variation& variation : variations) variants_.push_back({variation, nullptr});
        for_each_variant(std::nullopt,
                         [&](Variant& variant) { variant.run = start_run(plan_, variant.variation); });
    }

    void step() {
        if (!reference_) return;
        const Tick from = tick_;
        const TickInput& input = inputs_.at(from);
        const std::optional<std::string> failure = failure_of([&] {
            reference_->simulation().step(input);
            hash_ = reference_->simulation().hash();
        });
        if (failure) return fail_reference(*failure, from);
        ++tick_;
        ++result_.ticks;
        compare_recording();
        for_each_variant(from, [&](Variant& variant) { variant.run->simulation().step(input); });
    }

    /// Applies `action` to each variant, and ends the checks that then differ from the reference.
    template <class Action>
    void for_each_variant(std::optional<Tick> step, const Action& action) {
        std::vector<Parting> found;
        for (Variant& variant : variants_) {
            if (has_check(found, variant.variation.check)) continue;
            Hash hash = 0;
            std::optional<std::string> failure = failure_of([&] {
                action(variant);
                hash = variant.run->simulation().hash();
            });
            if (!failure && hash == hash_) continue;
            if (failure) variant.run.reset();
            Finding finding{.check = variant.variation.check,
                            .tick = failure ? step.value_or(tick_) : tick_,
                            .failure = std::move(failure)};
            found.push_back({variant.variation, std::move(finding), step, hash_, hash});
        }
        if (found.empty()) return;
        compare_fields(found);
        std::erase_if(variants_, [&](const Variant& it) { return has_check(found, it.variation.check); });
        if (has_check(found, Check::twin)) reference_.reset();
        result_.partings.insert(result_.partings.end(), found.begin(), found.end());
    }

    /// Saving may itself be the fault, so every run saves and they all stay alike.
    void compare_fields(std::vector<Parting>& found) {
        const std::optional<Snapshot> expected = state_of(reference_.get());
        for (const Variant& variant : variants_) {
            const std::optional<Snapshot> actual = state_of(variant.run.get());
            for (Parting& parting : found) {
                if (!expected || !actual || parting.variation != variant.variation) continue;
                failure_of([&] { parting.finding.fields = compare_states(*expected, *actual); });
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
        if (result_.recording || hashes_.at(tick_).value_or(hash_) == hash_) return;
        result_.recording = Finding{.tick = tick_, .against_recording = true};
    }

    void fail_reference(const std::string& message, std::optional<Tick> step) {
        result_.partings.push_back({.finding = {.tick = tick_, .failure = message}, .step = step});
        reference_.reset();
    }

    const AuditPlan& plan_;
    InputCursor inputs_;
    HashCursor hashes_;
    Tick tick_;
    /// The reference's, at `tick_`.
    Hash hash_ = 0;
    std::unique_ptr<AuditRun> reference_;
    std::vector<Variant> variants_;
    Comparison result_;
};

}  // namespace

bool has_check(const std::vector<Parting>& partings, Check check) {
    return std::any_of(partings.begin(), partings.end(),
                       [&](const Parting& parting) { return parting.finding.check == check; });
}

Comparison compare_runs(const AuditPlan& plan, const std::vector<Variation>& variations, Tick until) {
    return SideBySide(plan).run(variations, until);
}

}  // namespace lockstep::detail
