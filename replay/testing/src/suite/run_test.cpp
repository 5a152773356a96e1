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
            throw Error(item.path.string() + ": a test is not run under this name; did you mean '" +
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
    if (error) throw Error(folder.parent_path().string() + ": cannot make this folder: " + error.message());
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
        if (const auto* noted = dynamic_cast<const NotedError*>(&error)) result.remedy = noted->note();
        result.unreadable = !open;
    }
    if (!open || options.failures.empty() || result.status() != TestStatus::failed) return result;
    try {
        record_failures(*open, game, present, result);
    } catch (const Error& error) {
        result.warnings.push_back(std::string("The failing run was not recorded: ") + error.what());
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

}  // namespace lockstep
