#pragma once

/// The search for where two runs of one match part.

#include <lockstep/replay/bisect.hpp>
#include <lockstep/replay/run.hpp>

#include "divergence/step_trace.hpp"

namespace lockstep::detail {

/// How a run stood to its recording.
struct RecordingFit {
    /// The first tick whose hash was not the recorded one.
    std::optional<Tick> leaves_at;
    /// What kept that tick from being compared, if it is not known to differ.
    std::string obstacle;
};

/// A run that takes the hash of every tick. A failing step ends it, and throws nothing.
class ComparedRun {
public:
    /// For input that has no recording.
    explicit ComparedRun(Run run);
    /// Plays `replay` from its start, and checks its hashes. Throws as `Player` does.
    ComparedRun(const Replay& replay, const Game& game);

    Tick tick() const { return run_->tick(); }
    /// Nothing after a failure.
    std::optional<Hash> hash() const { return hash_; }
    const std::optional<SystemFailure>& failure() const { return failure_; }
    /// Nothing if the game lists no fields, or has failed.
    std::optional<Snapshot> state() const;

    /// Whether the hash is the game's own, and its fields may tell more.
    bool has_checksum() const { return run_->simulation().abilities().checksum; }
    Hash full_hash() const { return run_->simulation().full_hash(); }

    /// For experiments that leave it as it is.
    Simulation& simulation() { return run_->simulation(); }
    TickInput next_input() const { return run_->next_input(); }

    /// Only a run of a replay has one.
    const RecordingCheck& recording() const { return *recording_; }
    /// Its verdict on this tick, if that has a stored hash.
    std::optional<TickCheck::Result> verdict() const { return verdict_; }
    const RecordingFit& fit() const { return fit_; }

    /// Promises that only hashes are wanted before `tick`, so that another process can work ahead.
    void run_ahead(Tick tick);
    void step();
    /// Whether it got there without a failure.
    bool run_to(Tick tick, const Progress& progress);
    /// The next step, which is the run's last.
    StepTrace trace(std::size_t budget_bytes);

private:
    void take_hash();

    std::optional<Run> run_;
    std::unique_ptr<RecordingCheck> recording_;
    std::optional<HashCursor> recorded_hashes_;
    std::optional<Hash> hash_;
    std::optional<SystemFailure> failure_;
    std::optional<TickCheck::Result> verdict_;
    RecordingFit fit_;
};

/// What makes two runs the same on a tick.
enum class CompareBy {
    hashes,
    /// The fields of the recording that both play. The hashes of builds with other field lists never agree.
    recorded_fields,
};

/// Steps two runs that are at the same tick, and tells in which system they part. Nothing if they do not.
std::optional<StepDifference> trace_step(ComparedRun& a, ComparedRun& b, CompareBy by,
                                         const StepOptions& options);

/// Starts one side anew.
using RunStarter = std::function<ComparedRun()>;

/// `replay` and `game` must outlive the result.
RunStarter replay_starter(const Replay& replay, const Game& game);

struct SearchOptions {
    /// The first and the last state to compare.
    Tick first = 0;
    Tick last = 0;
    CompareBy by = CompareBy::hashes;
    /// Whether to run a failing side again for the name of the system. For a hang that takes another timeout.
    bool trace_failures = true;
    StepOptions step;
    /// In ticks, once for each run.
    Progress progress;
};

struct SearchedSide {
    RecordingFit fit;
    /// The first tick on which it gave another hash than on its own earlier run.
    std::optional<Tick> unrepeatable_at;
};

struct SearchResult {
    /// Nothing if the sides agree. A failure of either is a divergence.
    std::optional<Divergence> divergence;
    SearchedSide a;
    SearchedSide b;
};

/// Finds the first tick on which two sides differ, and then the system, the fields and the draws. Throws
/// `Error` if a side does not start, or fails before `options.first`.
SearchResult find_divergence(const RunStarter& a, const RunStarter& b, const SearchOptions& options);

}  // namespace lockstep::detail
