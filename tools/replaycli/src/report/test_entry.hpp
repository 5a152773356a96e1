#pragma once

#include <chrono>
#include <string>
#include <vector>

#include <lockstep/replay/suite/run.hpp>

namespace lockstep::cli {

/// One item of a run, with what came of it.
struct TestEntry {
    TestItem item;
    TestResult result;
    std::chrono::milliseconds time{};
    /// Its replay was rewritten and now passes. `result` is from before, so it shows what was accepted.
    bool updated = false;
    /// Of the rewritten replay, if `updated`.
    TestResult recheck;

    TestStatus status() const { return updated ? TestStatus::passed : result.status(); }
    const TestResult& last_check() const { return updated ? recheck : result; }
};

struct TestTotals {
    std::uint64_t cases = 0;
    std::uint64_t replays = 0;
    std::uint64_t passed = 0;
    std::uint64_t failed = 0;
    /// Bad files included.
    std::uint64_t not_judged = 0;
    std::uint64_t updated = 0;
    std::uint64_t ticks = 0;
    std::uint64_t hashes = 0;
    std::uint64_t expectations = 0;
    std::chrono::milliseconds time{};
};

inline TestTotals add_up(const std::vector<TestEntry>& entries) {
    TestTotals totals;
    for (const TestEntry& entry : entries) {
        ++(entry.item.is_case() ? totals.cases : totals.replays);
        if (entry.status() == TestStatus::passed) {
            ++totals.passed;
        } else {
            ++(entry.status() == TestStatus::failed ? totals.failed : totals.not_judged);
        }
        if (entry.updated) ++totals.updated;
        const TestResult& check = entry.last_check();
        totals.ticks += check.ticks();
        totals.hashes += check.hashes;
        if (check.expectations) totals.expectations += check.expectations->checked;
        totals.time += entry.time;
    }
    return totals;
}

}  // namespace lockstep::cli
