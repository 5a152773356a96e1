#pragma once

#include <lockstep/replay/bisect.hpp>
#include <lockstep/replay/player.hpp>

#include "bisect/step_trace.hpp"

namespace lockstep::detail {

/// A build, and the recording whose setup and input it plays.
struct Contender {
    const Replay& replay;
    const Game& game;
};

/// One run of a build from the start, by its own steps. A failing step ends it, and throws nothing.
class BisectRun {
public:
    explicit BisectRun(const Contender& contender);

    Tick tick() const { return player_.tick(); }
    /// Nothing after a failure.
    std::optional<Hash> hash() const { return hash_; }
    const std::string& failure() const { return failure_; }
    /// The first tick so far whose hash was not the recorded one.
    std::optional<Tick> leaves_recording_at() const { return leaves_recording_at_; }

    /// What kept that tick from being compared, if it is not known to differ.
    const std::string& obstacle() const { return obstacle_; }

    /// Promises that only hashes are wanted before `tick`, so that another process can work ahead.
    void head_for(Tick tick) { player_.run_ahead(tick); }
    void step();
    /// Whether it got there without a failure.
    bool run_to(Tick tick, const Progress& progress);
    /// The next step, which is the run's last.
    StepTrace trace(std::size_t budget_bytes);
    /// Nothing if the game lists no fields.
    std::optional<Snapshot> state() const;
    const RecordingCheck& recording() const { return player_.recording(); }

private:
    void note_hash(bool matches);

    Player player_;
    std::optional<Hash> hash_;
    std::string failure_;
    std::string obstacle_;
    std::optional<Tick> leaves_recording_at_;
};

/// Fills in `result` for two builds with the same input over its ticks. The cause stays empty if they agree.
void race_builds(const Contender& a, const Contender& b, Tick last, const BisectOptions& options,
                 Bisection& result);

inline void note_desync(Bisection& result, Tick tick, Tick earliest) {
    result.cause = Cause::simulation;
    result.tick = tick;
    result.earliest_tick = earliest;
}

/// Makes the tick rate the cause, if the sides have different ones. Returns whether they do.
bool blame_tick_rate(Bisection& result, std::uint32_t a, std::uint32_t b);

/// What a side's recording says of its own end: a failure if it stops on an input, as a crash leaves it.
std::optional<SystemFailure> recorded_failure(const Replay& replay);

/// Adds a note for each part whose revision differs.
void note_revisions(Bisection& result, const Revisions& a, const Revisions& b);

/// The result of running `replay`, before anything is found. Throws `Error` if it has no steps.
Bisection blank_bisection(const Replay& replay);

/// Adds the note for the side `name`, two of whose runs differ by `tick`.
void note_unrepeatable(Bisection& result, std::string_view name, Tick tick);

/// Adds what a result with no fields, or no differing ones, needs said.
void note_unlisted_state(Bisection& result);

}  // namespace lockstep::detail
