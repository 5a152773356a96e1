#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <lockstep/replay/cases/judge.hpp>
#include <lockstep/replay/csv/reader.hpp>
#include <lockstep/replay/verify.hpp>
#include <lockstep/sim/bots.hpp>

namespace lockstep {

/// The match that a case describes: how it starts, how long it is, and its input.
class CaseInputs {
public:
    /// Opens what the case names, and simulates nothing. `content` is the present content, if that is not the
    /// game's own. Throws `Error` for a case that does not fit the game or has no ticks.
    CaseInputs(const Case& test, const GameInfo& game, const ContentFiles& content = {});

    /// Complete: the present content under the case's, and the replay's overrides under the case's.
    const Setup& setup() const { return setup_; }
    /// That of a replay case.
    const std::optional<Replay>& replay() const { return replay_; }
    Tick first_tick() const { return replay_ ? replay_->first_tick() : 0; }
    /// The number of steps, a replay's pending inputs included. At least 1.
    Tick ticks() const { return ticks_; }
    /// Whole sentences for the user, about the CSV and the content folder.
    const std::vector<std::string>& warnings() const { return warnings_; }

    /// A match at `first_tick`, from the replay's starting snapshot if it has one.
    std::unique_ptr<Simulation> start(const Game& game) const;
    /// The input for the next step of `simulation`, until the next call. Call it at most `ticks` times.
    const TickInput& next(const Simulation& simulation);

private:
    void open_replay(const Case& test, const GameInfo& game);
    void open_csv(const Case& test, const GameInfo& game);

    Setup setup_;
    Tick ticks_ = 0;
    Tick next_tick_ = 0;
    std::optional<Replay> replay_;
    std::optional<InputCursor> recorded_;
    std::optional<InputCsvReader> csv_;
    std::optional<Bots> bots_;
    TickInput at_rest_;
    std::vector<std::string> warnings_;
};

struct CaseOptions {
    /// In ticks.
    Progress progress;
    /// The present content; empty for the game's own.
    ContentFiles content;
    /// Where to record the run, failed or not, so that it can be viewed; empty for nowhere.
    std::filesystem::path record_to;
};

struct CaseResult {
    /// The steps that were done.
    Tick ticks = 0;
    /// The expectations that got a verdict.
    std::size_t checked = 0;
    /// In order of tick. A replay that is unfinished and not allowed to be is one, of identity `unfinished`.
    std::vector<ExpectationFailure> failures;
    /// A crash, a hang or an exception, which ended the match.
    std::optional<GameFailure> failure;
    /// Those of `CaseInputs`.
    std::vector<std::string> warnings;

    bool ok() const { return ticks > 0 && failures.empty() && !failure; }
};

/// Plays a case and judges its expectations; hashes are not compared. Throws `Error` for a bad case.
CaseResult run_case(const Case& test, const Game& game, const CaseOptions& options = {});

}  // namespace lockstep
