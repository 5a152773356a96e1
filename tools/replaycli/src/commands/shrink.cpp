#include <lockstep/platform/signals.hpp>
#include <lockstep/replay/file_name.hpp>
#include <lockstep/replay/fuzz/shrink.hpp>

#include "commands/commands.hpp"
#include "support/files.hpp"
#include "support/games.hpp"
#include "support/outputs.hpp"
#include "support/search.hpp"
#include "support/text.hpp"

namespace lockstep::cli {
namespace {

/// The match in FILE, and what plays it.
struct ShrinkSubject {
    GameFactory fresh_game;
    Game game;
    Playthrough play;
    std::optional<Case> test;
};

Game game_to_shrink(const std::string& file, const std::string& name, Game game) {
    if (game.info.name == name) return game;
    throw Error({file},
                "this needs the game '" + name + "', and the command serves '" + game.info.name + "'");
}

ShrinkSubject open_shrink_subject(const Context& context, const std::string& file,
                                  const RemoteOptions& remote) {
    ShrinkSubject subject;
    const auto start_game = [&](const std::string& name) {
        subject.fresh_game = isolated_game(context, name);
        subject.game = game_to_shrink(file, name, subject.fresh_game(remote));
    };
    if (has_suffix(file, ".toml")) {
        const Case test = read_case(file);
        start_game(test.game);
        subject.play = read_playthrough(test, subject.game);
        subject.test = test;
    } else {
        const Replay replay = open_replay(context.console, file);
        start_game(replay.header().game);
        subject.play = read_playthrough(replay, subject.game.info);
    }
    return subject;
}

/// The case may get a replay beside it, so both are checked.
std::filesystem::path shrunk_case_path(const Arguments& arguments, const std::optional<Case>& test) {
    const std::filesystem::path file = arguments.text("FILE");
    std::filesystem::path stem = std::filesystem::path(file).replace_extension();
    if (has_suffix(stem, ".case")) stem.replace_extension();
    std::filesystem::path path =
        arguments.has("output") ? std::filesystem::path(arguments.text("output")) : stem += ".min.case.toml";
    std::vector<std::filesystem::path> sources;
    if (test) sources = {test->locate(test->replay), test->locate(test->inputs)};
    check_output(arguments, path, OutputKind::shrunk_case, sources);
    if (std::error_code absent; !std::filesystem::is_other(path, absent))
        check_output(arguments, shrunk_replay_path(path), OutputKind::replay, sources);
    return path;
}

Json match_size_json(const MatchSize& size) {
    Json report = Json::object();
    report.set("ticks", size.ticks).set("players", size.players).set("rows", std::uint64_t{size.rows});
    return report;
}

std::string match_size_text(const MatchSize& size) {
    return count_text(size.ticks, "tick") + ", " + count_text(size.players, "player") + ", " +
           count_text(size.rows, "input row");
}

void report_shrunk(const Context& context, const Shrunk& shrunk, const Case& test) {
    Console& console = context.console;
    const std::string replay = test.replay.empty() ? "" : test.locate(test.replay).string();
    if (!shrunk.finished) console.warn("the search was stopped, so the case may shrink further");
    if (shrunk.expectation && shrunk.after.rows == 0)
        console.warn("the expectation fails with no input at all, which may not be why it first failed");
    if (context.arguments.has("json")) {
        Json report = Json::object();
        report.set("file", test.path.string()).set("replay", text_or_null(replay));
        report.set("failure", fault_json(shrunk.fault)).set("before", match_size_json(shrunk.before));
        report.set("after", match_size_json(shrunk.after)).set("trials", shrunk.trials);
        return console.print_json(report.set("finished", shrunk.finished));
    }
    console.print(test.path.string() + ": " + shrunk.fault.text());
    console.print_row("before", match_size_text(shrunk.before));
    console.print_row("after", match_size_text(shrunk.after));
    console.print_row("trials", std::to_string(shrunk.trials));
    console.print_row("replay", replay);
}

Status run_shrink(const Context& context) {
    const Arguments& arguments = context.arguments;
    if (arguments.has("against") && arguments.has("check"))
        throw UsageError("give --against or --check, not both");
    const SearchLimit limit(context);
    const std::optional<std::uint32_t> most_trials = arguments.number<std::uint32_t>("trials", 1);
    ShrinkOptions options{.remote = search_remote_options(context)};
    if (arguments.has("check")) options.check = check_named(arguments.text("check"));
    const std::string file = arguments.text("FILE");
    const ShrinkSubject subject = open_shrink_subject(context, file, options.remote);
    const std::filesystem::path path = shrunk_case_path(arguments, subject.test);
    options.test = subject.test;
    const std::string against = arguments.text("against");
    if (arguments.has("against"))
        options.against = game_to_shrink(file, subject.game.info.name, remote_game(against, options.remote));
    options.progress = [&](std::uint64_t trials, std::uint64_t) {
        limit.check();
        if (most_trials && trials >= *most_trials) throw Cancelled();
        if (context.console.environment().terminal)
            context.console.show_status("shrinking: " + count_text(trials, "trial"));
    };
    const std::optional<Shrunk> shrunk = shrink(subject.fresh_game, subject.play, options);
    if (!shrunk) {
        throw Error({file},
                    std::string("it does not fail, so there is nothing to shrink") +
                        (options.against || options.check ? "" : "; for a desync give --against or --check"));
    }
    // The result of an interrupted search is still written.
    const platform::Finishing finishing;
    options.remote.check_interrupt = {};
    Game recording =
        options.against ? remote_game(against, options.remote) : subject.fresh_game(options.remote);
    // The case is for this build, so it lays its content over this build's.
    recording.info.content = subject.game.info.content;
    report_shrunk(context, *shrunk, write_shrunk_case(*shrunk, recording, path));
    return Status::passed;
}

}  // namespace

Command shrink_command() {
    return {
        .name = "shrink",
        .summary = "Reduce a failing match to a small case",
        .description =
            "FILE is a replay or a case that crashes, hangs, throws, breaks an invariant or fails an "
            "expectation. "
            "Finds the fewest input rows, ticks and players that fail in the same way, and writes them as a "
            "case. "
            "The exit status is 0 if a case was written, and 2 if FILE does not fail.",
        .syntax = {{{"FILE"}},
                   {{"output", "CASE", "The case to write. Default: NAME.min.case.toml beside FILE.",
                     Occurs::optional, 'o'},
                    {"against", "COMMAND", "Shrink a desync against this second build."},
                    {"check", "NAME", "Shrink a finding of this audit check."},
                    {"trials", "N", "Try at most N matches."},
                    seconds_option(),
                    exec_option(),
                    threads_option(),
                    timeout_option(),
                    force_option(),
                    json_option()}},
        .examples = {"crash.replay -o crash.case.toml", "match.replay --against ./old/game-sim"},
        .run = run_shrink,
    };
}

}  // namespace lockstep::cli
