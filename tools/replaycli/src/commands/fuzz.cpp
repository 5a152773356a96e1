#include <algorithm>

#include <lockstep/replay/file_name.hpp>
#include <lockstep/replay/fuzz/fuzz.hpp>

#include "commands/commands.hpp"
#include "report/culprit.hpp"
#include "support/files.hpp"
#include "support/games.hpp"
#include "support/meter.hpp"
#include "support/quoting.hpp"
#include "support/search.hpp"
#include "support/setup.hpp"
#include "support/text.hpp"

namespace lockstep::cli {
namespace {

std::vector<std::string> corpus_replays_below(const std::string& folder) {
    std::vector<std::string> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
        if (entry.is_regular_file() && has_suffix(entry.path(), ".replay"))
            files.push_back(entry.path().string());
    }
    std::ranges::sort(files);
    return files;
}

/// A folder may hold replays of other games, which are passed over.
std::vector<Playthrough> read_corpus(const Context& context, const GameInfo& game) {
    std::vector<Playthrough> corpus;
    for (const std::string& path : context.arguments.list("corpus")) {
        const bool folder = std::filesystem::is_directory(path);
        const std::size_t before = corpus.size();
        for (const std::string& file : folder ? corpus_replays_below(path) : std::vector{path}) {
            const Replay replay = open_replay(context.console, file);
            if (folder && replay.header().game != game.name) continue;
            Playthrough play = read_playthrough(replay, game);
            if (!play.inputs.empty()) corpus.push_back(std::move(play));
        }
        if (corpus.size() == before) throw Error({path}, "it has no ticks of '" + game.name + "' to mutate");
    }
    return corpus;
}

FuzzOptions fuzz_options(const Context& context, const GameInfo& game) {
    const Arguments& arguments = context.arguments;
    FuzzOptions options{.setup = read_setup(context, game)};
    // Other content may have other levels than those that the game lists.
    options.vary_level = !arguments.has("level") && !arguments.has("content");
    options.vary_players = !arguments.has("players");
    if (arguments.has("seconds")) options.runs = std::numeric_limits<std::uint32_t>::max();
    options.runs = arguments.number<std::uint32_t>("runs", 1).value_or(options.runs);
    options.ticks =
        arguments.number<std::uint32_t>("ticks", 1, limits::playthrough_ticks).value_or(60 * game.tick_rate);
    options.audit_every = arguments.number<std::uint32_t>("audit-every").value_or(options.audit_every);
    if (arguments.has("check")) options.checks.clear();
    for (const std::string& name : arguments.list("check")) options.checks.push_back(check_named(name));
    if (arguments.has("output")) options.folder = arguments.text("output");
    if (options.folder.empty() ||
        (std::filesystem::exists(options.folder) && !std::filesystem::is_directory(options.folder)))
        throw UsageError("--output needs a folder, not '" + options.folder.string() + "'");
    options.corpus = read_corpus(context, game);
    options.remote = search_remote_options(context);
    return options;
}

void print_fuzz_failure(const Context& context, const FuzzFailure& failure) {
    Console& console = context.console;
    const std::string path = failure.replay.string();
    std::string command =
        pasteable_program(console.environment().invocation) + " shrink " + pasteable_file(path);
    if (failure.fault.kind == FaultKind::audit) command += " --check " + failure.fault.name;
    if (failure.fault.in_query()) command += " --check " + check_name(Check::queries);
    for (const std::string option : {"exec", "timeout"}) {
        if (context.arguments.has(option))
            command += " --" + option + ' ' + pasteable(context.arguments.text(option));
    }
    console.print("match " + std::to_string(failure.run) + ": " + failure.fault.text());
    for (const std::string& line : stack_lines(failure.fault.stack)) console.print("  " + line);
    console.print_row("kept as", path);
    console.print_row("next", command);
    console.flush();
}

Json fuzz_json(const std::string& game, std::uint64_t seed, const FuzzResult& result, bool interrupted) {
    Json failures = Json::array();
    for (const FuzzFailure& failure : result.failures) {
        Json one = fault_json(failure.fault);
        one.set("stack", stack_json(failure.fault.stack));
        failures.push(
            one.set("run", failure.run).set("count", failure.count).set("file", failure.replay.string()));
    }
    Json report = Json::object();
    report.set("game", game)
        .set("seed", seed)
        .set("ok", result.ok() && !interrupted)
        .set("runs", result.runs);
    report.set("mutated", result.mutated).set("audited", result.audited).set("refused", result.refused);
    report.set("ticks", result.ticks).set("failures", failures);
    return report;
}

std::string fuzz_summary(const std::string& game, const FuzzResult& result, bool interrupted) {
    const std::string clean = interrupted ? "stopped with no failure after " : "ok, ";
    const std::string verdict =
        result.ok() ? clean : count_text(result.failures.size(), "distinct failure") + " in ";
    return game + ": " + verdict + std::to_string(result.runs) +
           (result.runs == 1 ? " match (" : " matches (") + std::to_string(result.mutated) + " mutated, " +
           std::to_string(result.audited) + " audited), " + count_text(result.ticks, "tick");
}

Status run_fuzz(const Context& context) {
    Console& console = context.console;
    const Arguments& arguments = context.arguments;
    const SearchLimit limit(context);
    const GameInfo game = operand_game(context).info;
    FuzzOptions options = fuzz_options(context, game);
    const bool json = arguments.has("json");
    if (!json) options.on_failure = [&](const FuzzFailure& failure) { print_fuzz_failure(context, failure); };
    FuzzResult result;
    {
        const bool timed = limit.seconds() && !arguments.has("runs");
        Meter meter(console, "fuzzing", timed ? "seconds" : "matches");
        options.progress = [&](std::uint64_t done, std::uint64_t total) {
            limit.check();
            meter.update(timed ? limit.seconds_spent() : done, timed ? limit.seconds().value_or(0) : total);
        };
        result = fuzz(isolated_game(context, game.name), options);
    }
    if (result.ticks == 0 && result.failures.empty()) {
        console.check_interrupt();
        throw Error("no match was played" + (result.refused > 0 ? ": " + result.refusal : ""));
    }
    if (result.refused > 0)
        console.warn("the game refused " + std::to_string(result.refused) +
                     " of the matches: " + result.refusal);
    if (result.no_input) {
        console.warn(game.name +
                     " has no controls and no bot, so no player did anything in any match; give it a bot "
                     "that gives commands, or name replays that have some with --corpus");
    }
    const bool interrupted = console.environment().interrupted();
    if (json) {
        console.print_json(fuzz_json(game.name, options.setup.seed, result, interrupted));
    } else {
        console.print(fuzz_summary(game.name, result, interrupted));
    }
    if (!result.ok()) return Status::differs;
    console.check_interrupt();
    return Status::passed;
}

std::vector<Option> fuzz_syntax_options() {
    std::vector<Option> options = with_setup_options({
        {"runs", "N", "Matches to play. Default: 100, or no limit with --seconds."},
        seconds_option(),
        {"ticks", "N", "Length of a new match. Default: one minute."},
        {"corpus", "PATH", "A replay, or a folder of them, to mutate in every second match.",
         Occurs::any_number},
        {"audit-every", "N", "Audit one match in N; 0 audits none. Default: 25."},
        {"check", "NAME", "Audit with only this check.", Occurs::any_number},
        {"output", "DIR", "Where to keep failures. Default: fuzz-failures.", Occurs::optional, 'o'},
        exec_option(),
        threads_option(),
        timeout_option(),
        json_option(),
    });
    for (Option& option : options) {
        if (option.name == "seed") option.help = "Decides every match; any 64-bit number. Default: 0.";
        if (option.name == "level") option.help = "Default: each match draws one of the game's levels.";
        if (option.name == "players") option.help = "Player slots. Default: each match draws a number.";
    }
    return options;
}

}  // namespace

Command fuzz_command() {
    return {
        .name = "fuzz",
        .summary = "Play seeded matches in search of one that fails",
        .description =
            "Plays matches of bots and random hands, and mutations of stored ones, each in a process of its "
            "own. "
            "It looks for crashes, hangs, exceptions, broken invariants and audit findings, and keeps a "
            "replay of "
            "each distinct failure. The exit status is 1 if there is one.",
        .syntax = {{{"GAME", Occurs::optional}}, fuzz_syntax_options()},
        .examples = {"GAME --runs 20", "GAME --seconds 600 --seed 7 --corpus replays -o failures"},
        .run = run_fuzz,
    };
}

}  // namespace lockstep::cli
