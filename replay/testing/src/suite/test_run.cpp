#include <algorithm>

#include <lockstep/replay/crash.hpp>
#include <lockstep/replay/regression/update.hpp>
#include <lockstep/replay/suite/run.hpp>
#include <lockstep/sim/base/error.hpp>

#include "io/output_path.hpp"

namespace lockstep {
namespace {

/// The files of an item, read and checked.
class OpenItem {
public:
    explicit OpenItem(const TestItem& item) : is_case_(item.is_case()) {
        if (!item.meant_name.empty()) {
            throw Error({item.path.string()}, "a test is not run under this name; did you mean '" +
                                                  item.meant_name + "'? Rename it, or move it away");
        }
        if (is_case_) {
            test_ = read_case(item.path);
            if (!test_.replay.empty()) replay_.emplace(test_.locate(test_.replay));
        } else {
            test_.path = item.path;
            test_.replay = item.path.filename();
            test_.game = replay_.emplace(item.path).header().game;
        }
    }

    bool is_case() const { return is_case_; }
    /// For a bare replay, a case that expects nothing.
    const Case& test() const { return test_; }
    const std::string& game() const { return test_.game; }
    /// The replay whose hashes count, or null.
    const Replay* hashed_replay() const { return replay_ && test_.hashes ? &*replay_ : nullptr; }

    /// The present content, with a case's own laid over it.
    ContentFiles content(const GameInfo& game, const ContentFiles& present) const {
        if (test_.content.empty() && test_.content_folder.empty()) return present;
        return CaseInputs(test_, game, present).setup().content;
    }

private:
    bool is_case_;
    Case test_;
    std::optional<Replay> replay_;
};

TestOptions with_content_for(const GameInfo& game, TestOptions options) {
    if (game.content.empty() && !(options.content.empty() && options.content_folder.empty()))
        throw Error(game.name + " has no content, so the content that was given would do nothing");
    if (!options.content_folder.empty())
        options.content = read_content(options.content_folder, content_kinds(game), options.left_out);
    return options;
}

UpdateOptions update_options(const OpenItem& item, const Game& game, const TestOptions& options) {
    return {.content = item.content(game.info, options.content),
            .progress = options.progress,
            .overrides = item.test().overrides};
}

void judge_item(const OpenItem& item, const Game& game, const TestOptions& options, TestResult& result) {
    if (item.is_case()) {
        result.expectations =
            run_case(item.test(), game, {.progress = options.progress, .content = options.content});
        result.warnings = result.expectations->warnings;
        if (result.game_failure() || result.status() == TestStatus::bad_file) return;
    }
    if (const Replay* replay = item.hashed_replay()) {
        const bool saw_invariants = result.expectations && result.expectations->ticks >= replay->ticks();
        result.regression = check_replay(*replay, game,
                                         {.content = item.content(game.info, options.content),
                                          .against = options.against,
                                          .allow_unfinished = item.test().allow_unfinished,
                                          .overrides = item.test().overrides,
                                          .invariants = !saw_invariants,
                                          .progress = options.progress});
        // The first tick has a hash too.
        if (result.regression->compared > 0) result.hashes = result.regression->compared + 1;
    }
}

/// Mirrors the item's path below `folder`. The suffix keeps a later scan from taking the file for a test.
std::filesystem::path recording_path(std::filesystem::path folder, const std::filesystem::path& item,
                                     const std::string& suffix) {
    for (const std::filesystem::path& part : item.lexically_normal().relative_path())
        folder /= part == ".." ? "up" : part;
    std::error_code error;
    std::filesystem::create_directories(folder.parent_path(), error);
    if (error) throw Error({folder.parent_path().string()}, "cannot make this folder: " + error.message());
    const std::filesystem::path usual = std::filesystem::path(folder) += suffix;
    return is_replay_file(usual) && !is_read_only(usual) ? usual : vacant_path(usual, "");
}

/// Plays a failure again, so that the runs that pass write nothing.
void record_failures(const OpenItem& item, const Game& game, const TestOptions& options, TestResult& result) {
    const Case& test = item.test();
    const bool breaks_invariant = result.regression && result.regression->broken_invariant;
    if (result.game_failure() || breaks_invariant || (result.expectations && !result.expectations->ok())) {
        const std::filesystem::path path = recording_path(options.failures, test.path, ".failed");
        const auto record = [&](const std::filesystem::path& draft) {
            run_case(test, game,
                     {.progress = options.progress, .content = options.content, .record_to = draft});
        };
        if (detail::write_whole(path, record)) result.failed_recording = path;
    }
    const bool differs = result.regression && result.regression->verdict == RegressionVerdict::differs;
    if (differs && options.record_differences && !result.game_failure()) {
        const std::filesystem::path path = recording_path(options.failures, test.path, ".new");
        rerecord(*item.hashed_replay(), game, path, update_options(item, game, options));
        result.new_recording = path;
    }
}

bool stopped_as_unfinished(const CaseResult& result) {
    return std::any_of(result.failures.begin(), result.failures.end(),
                       [](const ExpectationFailure& failure) { return failure.identity == "unfinished"; });
}

TestStatus status_of_verdict(RegressionVerdict verdict) {
    switch (verdict) {
        case RegressionVerdict::same:
        case RegressionVerdict::same_play:
            return TestStatus::passed;
        case RegressionVerdict::differs:
        case RegressionVerdict::failed:
            return TestStatus::failed;
        case RegressionVerdict::not_compared:
            return TestStatus::not_judged;
        case RegressionVerdict::unfinished:
        case RegressionVerdict::no_ticks:
            break;
    }
    return TestStatus::bad_file;
}

std::string fault_line(const Difference& difference, const FieldDifferences& fields = {}) {
    return "  " + subject_of(difference, fields) + " was " + difference.a + ", and is " + difference.b + '\n';
}

std::string regression_faults(const Regression& regression, std::uint32_t tick_rate) {
    if (regression.ok()) return "";
    std::string text = regression_headline(regression, tick_rate) + '\n';
    if (const std::optional<FieldDifferences>& fields = regression.step.fields) {
        for (const Difference& field : fields->differences) text += fault_line(field, *fields);
    }
    if (const std::optional<FieldWrite>& write = regression.step.culprit.write) {
        for (const std::string& line : write_lines(*write)) text += "  " + line + '\n';
    }
    for (const Difference& key : regression.content) text += fault_line(key);
    for (const RevisionChange& change : regression.revisions) text += "  " + to_text(change) + '\n';
    if (regression.broken_invariant) text += to_text(regression.broken_invariant->violation) + '\n';
    return text;
}

}  // namespace

GameSource only_game(Game game) {
    return [game = std::move(game)](const std::string& name) {
        if (name != game.info.name)
            throw Error("this needs the game '" + name + "', and was given '" + game.info.name + "'");
        return game;
    };
}

TestResult run_test(const TestItem& item, const GameSource& games, const TestOptions& options) {
    TestOptions present;
    TestResult result;
    std::optional<OpenItem> open;
    Game game;
    try {
        result.game = open.emplace(item).game();
        game = games(result.game);
        result.tick_rate = game.info.tick_rate;
        present = with_content_for(game.info, options);
        judge_item(*open, game, present, result);
    } catch (const Error& error) {
        result.error = error.what();
        result.error_place = error.place();
        if (const auto* noted = dynamic_cast<const NotedError*>(&error)) result.remedy = noted->note();
        result.unreadable = !open;
    }
    if (const std::optional<GameFailure> failure = result.game_failure(); failure && failure->crashed) {
        result.stack = detail::crash_stack(game, [&](const Game& watched) {
            TestResult again;
            judge_item(open.value(), watched, present, again);
        });
    }
    if (!open || options.failures.empty() || result.status() != TestStatus::failed) return result;
    try {
        record_failures(*open, game, present, result);
    } catch (const Error& error) {
        result.warnings.push_back(item.path.string() + ": the failing run was not recorded: " + error.what());
    }
    return result;
}

bool update_test(const TestItem& item, const GameSource& games, const TestOptions& options) {
    const OpenItem open(item);
    const Replay* replay = open.hashed_replay();
    if (replay == nullptr) return false;
    const Game game = games(open.game());
    return update_replay(*replay, game, update_options(open, game, with_content_for(game.info, options)));
}

std::string to_text(TestStatus status) {
    switch (status) {
        case TestStatus::passed:
            return "passed";
        case TestStatus::failed:
            return "failed";
        case TestStatus::not_judged:
            return "not_judged";
        case TestStatus::bad_file:
            break;
    }
    return "bad_file";
}

TestStatus TestResult::status() const {
    if (unreadable || (expectations && stopped_as_unfinished(*expectations))) return TestStatus::bad_file;
    if (expectations && !expectations->ok()) return TestStatus::failed;
    if (remedy && remedy->kind == NoteKind::command_lost) return TestStatus::failed;
    if (error || (!expectations && !regression)) return TestStatus::not_judged;
    return regression ? status_of_verdict(regression->verdict) : TestStatus::passed;
}

Tick TestResult::ticks() const {
    return std::max(expectations ? expectations->ticks : 0, regression ? regression->ticks : 0);
}

std::optional<GameFailure> TestResult::game_failure() const {
    if (expectations && expectations->failure) return expectations->failure;
    return regression ? regression->failure : std::nullopt;
}

std::string TestResult::faults() const {
    std::string text;
    if (expectations) {
        for (const ExpectationFailure& failure : expectations->failures)
            text += failure.place + ": " + failure.message + '\n';
    }
    if (regression) text += regression_faults(*regression, tick_rate);
    if (const std::optional<GameFailure> failure = game_failure()) text += failure->message + '\n';
    if (!stack.empty()) text += "  at " + to_text(stack) + '\n';
    if (error) text += *error + '\n';
    return text;
}

std::string TestResult::reason_not_to_update() const {
    if (error) return "it could not be run";
    if (status() == TestStatus::bad_file) return "the recording is unfinished or has no ticks";
    if (game_failure()) return "the game fails";
    if (regression && regression->broken_invariant) return "an invariant is broken";
    if (regression && std::ranges::count(regression->notices, NoteKind::command_retargeted, &Note::kind) != 0)
        return "its stored orders now point at other entities";
    return expectations && !expectations->ok() ? "an expectation fails" : "";
}

}  // namespace lockstep
