#include "commands/commands.hpp"
#include "report/bisection.hpp"
#include "report/bundles.hpp"
#include "support/files.hpp"
#include "support/games.hpp"
#include "support/meter.hpp"
#include "support/quoting.hpp"
#include "support/text.hpp"

namespace lockstep::cli {
namespace {

constexpr std::uint32_t most_listed_differences = 1'000'000;

/// The builds at hand, in the order of their sides.
struct Builds {
    std::vector<Game> games;
    /// As the user gave them; empty for a built-in game.
    std::vector<std::string> commands;

    void add(Game game, std::string command) {
        games.push_back(std::move(game));
        commands.push_back(std::move(command));
    }

    std::string text(std::size_t index) const {
        const GameInfo& info = games[index].info;
        return (commands[index].empty() ? "this build" : commands[index]) + ": " +
               build_text(info.name, info.version, info.build);
    }
};

Builds find_builds(const Context& context, const Replay& replay) {
    const Arguments& arguments = context.arguments;
    Builds builds;
    if (arguments.has("exec") || find_game(context, replay))
        builds.add(require_game_apart(context, replay), arguments.text("exec"));
    if (arguments.has("against"))
        builds.add(exec_game(context, arguments.text("against")), arguments.text("against"));
    return builds;
}

std::string recording_text(const Replay& replay) {
    const ReplayHeader& header = replay.header();
    return replay.path().string() + ", recorded by " + build_text(header.game, header.version, header.build);
}

/// Where the shell's word that begins at `at` ends.
std::size_t word_end(const std::string& command, std::size_t at) {
    for (char quote = 0; at < command.size() && (quote != 0 || command[at] != ' '); ++at) {
        const char next = command[at];
        if (next == '\\' && quote != '\'') {
            ++at;
        } else if (next == quote) {
            quote = 0;
        } else if (quote == 0 && (next == '\'' || next == '"')) {
            quote = next;
        }
    }
    return at;
}

/// Puts gdb after any `NAME=value` words and `exec`, which only a shell understands.
std::string under_debugger(const std::string& command) {
    std::size_t start = 0;
    for (std::size_t end = 0; (end = word_end(command, start)) < command.size(); start = end + 1) {
        const std::string word = command.substr(start, end - start);
        const bool assigns = word.find('=') < word.find_first_of("/'\"");
        if (!word.empty() && !assigns && word != "exec") break;
    }
    return command.substr(0, start) + "gdb -ex run --args " + command.substr(start);
}

std::string debugger_command(const Context& context, const Replay& replay, const Builds& builds,
                             const BisectSide& side, const Bisection& result) {
    const std::string system = result.writers.empty() ? result.step.system : result.writers.front();
    // In a pipeline or a list, there is no telling which program is the game.
    if (!side.game || system.empty() || builds.commands[*side.game].find_first_of("|;&") != std::string::npos)
        return {};
    const std::string& program = context.console.environment().invocation;
    const std::string verify = " verify " + pasteable_file(replay.path()) + " --break-at " +
                               pasteable(std::to_string(result.tick) + ":" + system);
    const std::string& command = builds.commands[*side.game];
    return command.empty()
               ? "gdb -ex run --args " + pasteable(program) + verify
               : pasteable_program(program) + verify + " --exec " + pasteable(under_debugger(command));
}

BisectReport bisect_files(const Context& context, const Replay& a, const std::optional<Replay>& b) {
    const Builds builds = find_builds(context, a);
    Meter meter(context.console, "bisecting");
    BisectOptions options{.progress = meter.callback()};
    if (const auto limit = context.arguments.number<std::uint32_t>("limit", 1, most_listed_differences))
        options.step.diff.limit = *limit;

    BisectReport report{.tick_rate = a.header().tick_rate, .a = recording_text(a)};
    if (b) {
        report.result = bisect_recordings(a, *b, builds.games, options);
        report.b = recording_text(*b);
    } else if (builds.games.size() == 2) {
        report.result = bisect_builds(a, builds.games[0], builds.games[1], options);
        report.a = builds.text(0);
        report.b = builds.text(1);
    } else {
        report.result =
            bisect_recording(a, builds.games.empty() ? require_game(context, a) : builds.games[0], options);
        report.b = builds.text(0);
    }
    const Bisection& result = report.result;
    if (result.step.a_runs_it) report.debug_a = debugger_command(context, a, builds, result.a, result);
    if (result.step.b_runs_it)
        report.debug_b = debugger_command(context, b.value_or(a), builds, result.b, result);
    return report;
}

BisectReport bisect_bundle(const Context& context, const Bundle& bundle) {
    BisectReport report = bisect_files(context, bundle.right, bundle.wrong);
    const BundleSummary& summary = bundle.summary;
    report.a = peer_text(summary.right) + (summary.undecided ? "" : ", who has the agreed hashes");
    report.b = peer_text(summary.wrong) + (summary.undecided ? "" : ", who is wrong");
    report.undecided = summary.undecided;
    return report;
}

BisectReport bisect_replays(const Context& context) {
    const Replay a = open_replay(context.console, context.arguments.text("FILE"));
    std::optional<Replay> b;
    if (context.arguments.has("OTHER")) b = open_replay(context.console, context.arguments.text("OTHER"));
    return bisect_files(context, a, b);
}

Status run_bisect(const Context& context) {
    const std::optional<Bundle> bundle = bundle_argument(context.arguments);
    const BisectReport report = bundle ? bisect_bundle(context, *bundle) : bisect_replays(context);
    if (context.arguments.has("json")) {
        Json json = bisection_json(report);
        if (bundle) json.set("desync", desync_json(*bundle));
        context.console.print_json(json);
    } else {
        print_bisection(context.console, report);
    }
    return report.result.cause ? Status::differs : Status::passed;
}

}  // namespace

Command bisect_command() {
    return {
        .name = "bisect",
        .summary = "Find the tick, system, field and line of a desync",
        .description =
            "Finds the first difference between two recordings, between two builds that play FILE, or "
            "between "
            "FILE and this build. FILE may be a desync bundle, which holds both sides. It first tells a "
            "different setup or input from a true desync. The exit "
            "status "
            "is 0 if the two sides are the same, and 1 if they differ, one fails, or neither reproduces "
            "FILE.",
        .syntax = {{{"FILE"}, {"OTHER", Occurs::optional}},
                   {exec_option(),
                    threads_option(),
                    {"against", "COMMAND", "A second build of the game, which is side B."},
                    timeout_option(),
                    {"limit", "N", "The most differences to list. Default: 20."},
                    json_option()}},
        .examples = {"mine.replay theirs.replay", "match.replay --against ./old/game-sim", "match.replay",
                     "match.desync-300-1.bundle"},
        .run = run_bisect,
    };
}

}  // namespace lockstep::cli
