#include <lockstep/replay/atomic_file.hpp>
#include <lockstep/replay/cases/from_replay.hpp>
#include <lockstep/replay/regression/compare.hpp>

#include "commands/commands.hpp"
#include "support/files.hpp"
#include "support/games.hpp"
#include "support/meter.hpp"
#include "support/outputs.hpp"
#include "support/text.hpp"

namespace lockstep::cli {
namespace {

Status run_draft_case(const Context& context) {
    const Arguments& arguments = context.arguments;
    const std::string file = arguments.text("FILE");
    const Replay replay = open_replay(context.console, file);
    const Game game = require_game(context, replay);
    const std::filesystem::path path = arguments.has("output")
                                           ? std::filesystem::path(arguments.text("output"))
                                           : std::filesystem::path(file).replace_extension(".case.toml");
    check_output(arguments, path, OutputKind::drafted_case);
    if (!looks_like_case(path))
        context.console.warn(path.string() +
                             ": in a folder, `test` takes only files named *.case.toml for cases");

    const Regression today = check_replay(replay, game,
                                          {.allow_unfinished = true,
                                           .invariants = false,
                                           .progress = Meter(context.console, "checking").callback()});
    if (today.verdict == RegressionVerdict::differs || today.verdict == RegressionVerdict::not_compared) {
        const std::string message = file + ": " + regression_headline(today, game.info.tick_rate) +
                                    ", so a draft would not expect what the match did; if the present play "
                                    "is right, accept it first with 'test --update'";
        context.console.error(message);
        if (arguments.has("json"))
            context.console.print_json(Json::object().set("ok", false).set("error", message));
        return Status::differs;
    }

    const Case test = [&] {
        Meter meter(context.console, "playing");
        return case_from_replay(file, game, path, {arguments.has("inline"), meter.callback()});
    }();
    AtomicFile out(path);
    out.write(case_text(test));
    out.commit();
    if (arguments.has("json")) {
        Json report = Json::object();
        report.set("file", path.string()).set("expectations", std::uint64_t{test.expectations.size()});
        context.console.print_json(report);
    } else {
        context.console.print(path.string() + ": drafted " +
                              count_text(test.expectations.size(), "expectation") +
                              "; keep those that matter, and add your own");
    }
    return Status::passed;
}

}  // namespace

Command case_command() {
    return {
        .name = "case",
        .summary = "Turn a recorded match into a test case",
        .description =
            "Plays FILE on the present content, and writes a case that expects what happened: the outcome, "
            "each kind of event, and some last values. It replaces no file without --force.",
        .syntax = {{{"FILE"}},
                   {{"output", "CASE", "The case to write. Default: NAME.case.toml beside FILE.",
                     Occurs::optional, 'o'},
                    {"inline", "",
                     "Put the input in the case as CSV, so that it needs no replay and checks no hashes."},
                    exec_option(),
                    threads_option(),
                    timeout_option(),
                    force_option(),
                    json_option()}},
        .examples = {"match.replay", "match.replay --inline -o cases/gate.case.toml"},
        .run = run_draft_case,
    };
}

}  // namespace lockstep::cli
