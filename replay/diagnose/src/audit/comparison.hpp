#pragma once

#include <optional>
#include <string>
#include <vector>

#include "audit/variation.hpp"

namespace lockstep::detail {

/// A finding, with what it takes to make it again.
struct Mismatch {
    Variation variation;
    Finding finding;
    /// The tick whose step differed or failed. Nothing if it happened between steps, or at the start.
    std::optional<Tick> step;
    Hash reference_hash = 0;
    Hash variant_hash = 0;
};

/// Whether one of `mismatches` is a finding of `check`.
bool has_check(const std::vector<Mismatch>& mismatches, Check check);

struct Comparison {
    std::uint32_t ticks = 0;
    /// In order of time, and at most one for each check. A failure of the reference counts as `twin`.
    std::vector<Mismatch> mismatches;
    /// The first stored hash that the reference does not have.
    std::optional<Finding> recording;
    /// The checks that the match gave nothing to test.
    std::vector<Check> idle;
};

/// Steps a reference and all `variations` side by side up to the state `until`. A check ends at its first
/// mismatch, and all end with `twin`, since nothing can be learnt past that.
Comparison compare_runs(const AuditPlan& plan, const std::vector<Variation>& variations, Tick until);

/// The same for runs that are expected to agree, and quicker if they do.
Comparison screen_runs(const AuditPlan& plan, const std::vector<Variation>& variations, Tick until);

/// Makes the mismatch again, to fill in `repeats` and, by tracing, the system.
void explain_mismatch(const AuditPlan& plan, Mismatch& mismatch);

}  // namespace lockstep::detail
