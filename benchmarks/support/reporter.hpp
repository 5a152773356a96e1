#pragma once

#include <vector>

#include <benchmark/benchmark.h>

namespace lockstep::bench {

/// Prints each benchmark's figures beside their targets, as a table or as one JSON object a line.
class TargetReporter final : public benchmark::BenchmarkReporter {
public:
    explicit TargetReporter(bool json) : json_(json) {}

    bool ReportContext(const Context& context) override;
    void ReportRuns(const std::vector<Run>& runs) override;
    void Finalize() override;

    /// Whether a benchmark went wrong. A missed target is a result, not a failure.
    bool failed() const { return failed_ > 0; }

private:
    bool json_;
    int met_ = 0;
    int missed_ = 0;
    int skipped_ = 0;
    int failed_ = 0;
};

}  // namespace lockstep::bench
