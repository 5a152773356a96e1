#include "audit/causes.hpp"

#include <algorithm>
#include <array>

#include "divergence/evidence.hpp"

namespace lockstep::detail {
namespace {

/// Any check's run has another heap than the reference, so those that vary only the heap come first. Next
/// come those that vary one thing, and last those that disturb the process in many ways.
constexpr std::array checks_by_precision{
    Check::twin,      Check::freed,       Check::memory,   Check::addresses, Check::rounding, Check::date,
    Check::time_zone, Check::directories, Check::locale,   Check::threads,   Check::think,    Check::queries,
    Check::reuse,     Check::restore,     Check::rollback, Check::neighbours};

bool share_a_field(const Finding& a, const Finding& b) {
    return a.step.fields && b.step.fields && share_a_difference(*a.step.fields, *b.step.fields);
}

bool share_a_variable(const Finding& a, const Finding& b) {
    return std::ranges::find_first_of(a.hidden, b.hidden, {}, &HiddenState::name, &HiddenState::name) !=
           a.hidden.end();
}

bool share_a_write(const Finding& a, const Finding& b) {
    const std::optional<FieldWrite>& x = a.step.culprit.write;
    const std::optional<FieldWrite>& y = b.step.culprit.write;
    return x && y && std::ranges::equal(x->stack(), y->stack(), [](const StackFrame& p, const StackFrame& q) {
               return p.file == q.file && p.line == q.line;
           });
}

bool is_of_heap(Check check) {
    return check == Check::freed || check == Check::memory || check == Check::addresses;
}

bool is_of_lost_state(Check check) {
    return check == Check::reuse || check == Check::restore || check == Check::rollback ||
           check == Check::neighbours;
}

/// `a` has the more precise check.
bool are_one_bug(const Finding& a, const Finding& b) {
    if (!a.hidden.empty() && !b.hidden.empty()) return share_a_variable(a, b);
    if (a.failure || b.failure) return a.tick + (a.failure ? 1 : 0) == b.tick + (b.failure ? 1 : 0);
    // Every check's run has its own heap, so a fault of the heap may show in each with other fields.
    if (is_of_heap(a.check) && a.tick == b.tick) return true;
    // Two bugs may spoil one field, so on different ticks that counts only for checks that go together.
    const auto is_single = [](const Finding& it) {
        return it.step.fields && it.step.fields->differences.size() == 1;
    };
    const bool related = is_of_heap(a.check) || (is_of_lost_state(a.check) && is_of_lost_state(b.check));
    return share_a_write(a, b) ||
           (share_a_field(a, b) && (a.tick == b.tick || (related && is_single(a) && is_single(b))));
}

}  // namespace

void keep_one_for_each_bug(std::vector<Mismatch>& mismatches) {
    std::ranges::stable_sort(mismatches, {}, [](const Mismatch& it) {
        return std::ranges::find(checks_by_precision, it.finding.check);
    });
    std::vector<Mismatch> kept;
    for (Mismatch& mismatch : mismatches) {
        const auto same = std::ranges::find_if(
            kept, [&](const Mismatch& it) { return are_one_bug(it.finding, mismatch.finding); });
        if (same == kept.end()) {
            kept.push_back(std::move(mismatch));
            continue;
        }
        // A fault of the heap trips the others by accident.
        if (is_of_heap(same->finding.check)) continue;
        std::vector<Check>& also = same->finding.also;
        also.push_back(mismatch.finding.check);
        also.insert(also.end(), mismatch.finding.also.begin(), mismatch.finding.also.end());
    }
    mismatches = std::move(kept);
}

}  // namespace lockstep::detail
