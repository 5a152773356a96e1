#pragma once

#include <functional>
#include <optional>
#include <string>

#include <lockstep/replay/cases/match.hpp>
#include <lockstep/replay/content_folder.hpp>
#include <lockstep/replay/regression/compare.hpp>
#include <lockstep/replay/suite/items.hpp>

namespace lockstep {

/// Gives the game of a name, once for each run of an item. Throws `Error` if there is none.
using GameSource = std::function<Game(const std::string& name)>;

/// A source of this one game.
GameSource only_game(Game game);

struct TestOptions {
    /// The present content, if it is not the game's own.
    ContentFiles content;
    /// Or else a folder, of which each game gets its own kinds of file.
    std::filesystem::path content_folder;
    LeftOut left_out;
    /// An old build, which explains differences and supplies the ticks between sparse hashes.
    std::optional<Game> against;
    /// A folder for recordings of runs that fail, made when needed; empty for none.
    std::filesystem::path failures;
    /// Whether a run whose only fault is its hashes is recorded too.
    bool record_differences = true;
    /// In ticks, once for each run through the match.
    Progress progress;
};

enum class TestStatus {
    passed,
    /// An expectation failed, play differs, or the game crashed, hung or quit.
    failed,
    /// This build cannot say: it does not start, refuses the match, or lacks a field of the recording.
    not_judged,
    /// No build could pass: the file is damaged, invalid, unfinished or has no ticks.
    bad_file,
};

/// The enumerator's name.
std::string to_text(TestStatus status);

/// What came of one item. Expectations and hashes are judged apart.
struct TestResult {
    std::string game;
    std::uint32_t tick_rate = default_tick_rate;
    /// Set if a case was played.
    std::optional<CaseResult> expectations;
    /// Set if a replay's hashes were checked.
    std::optional<Regression> regression;
    /// The number of stored hashes that were compared.
    std::uint64_t hashes = 0;
    /// Why it could not be run to the end.
    std::optional<std::string> error;
    /// The place with which `error` begins, if it has one.
    ErrorPlace error_place;
    /// The way out of `error`, if one is known.
    std::optional<Note> remedy;
    /// Whether `error` came from reading the files, before any game had a part.
    bool unreadable = false;
    /// Where the game crashed, if it did and a debugger could tell.
    Stack stack;
    /// Recordings of the run that broke an expectation or crashed, and of the one that differed; or empty.
    std::filesystem::path failed_recording;
    std::filesystem::path new_recording;
    /// Whole sentences that change no verdict. Each names the file that it is about.
    std::vector<std::string> warnings;

    TestStatus status() const;
    /// The steps that were checked, each counted once.
    Tick ticks() const;
    /// The crash, hang or exception, if there was one.
    std::optional<GameFailure> game_failure() const;
    /// A line for each thing that is wrong, in brief.
    std::string faults() const;
    /// Why its replay must not be rewritten, such as "an expectation fails". Empty if it may be.
    std::string reason_not_to_update() const;
};

/// Plays one item on the present code and content. An `Error` becomes part of the result.
TestResult run_test(const TestItem& item, const GameSource& games, const TestOptions& options = {});

/// Rewrites the replay of an item that `checks_hashes`, as `update_replay` does, and returns whether it
/// changed. It judges no expectation, so ask `reason_not_to_update` first. Throws `Error`.
bool update_test(const TestItem& item, const GameSource& games, const TestOptions& options = {});

}  // namespace lockstep
