#include <algorithm>
#include <filesystem>

#include <lockstep/platform/worker_pool.hpp>
#include <lockstep/replay/recording_check.hpp>
#include <lockstep/replay/verify.hpp>

#include "commands/commands.hpp"
#include "report/notes.hpp"
#include "support/files.hpp"
#include "support/games.hpp"
#include "support/meter.hpp"
#include "support/text.hpp"

namespace lockstep::cli {
namespace {

/// What came of one file. The parts that were never reached are empty.
struct Verdict {
    std::string file;
    std::uint32_t tick_rate = default_tick_rate;
    std::optional<bool> complete;
    bool has_pending_input = false;
    std::vector<std::string> warnings;
    std::vector<RevisionChange> revisions;
    std::optional<std::string> recorded_by;
    std::optional<std::string> verified_by;
    Verification result;
    /// Why the file could not be checked.
    std::optional<std::string> error;

    Status status() const {
        if (error) return Status::trouble;
        return result.ok() ? Status::passed : Status::differs;
    }
};

std::optional<BreakPoint> break_point_option(const Arguments& arguments) {
    if (!arguments.has("break-at")) return std::nullopt;
    const std::string text = arguments.text("break-at");
    const std::size_t colon = std::min(text.find(':'), text.size());
    BreakPoint point{.tick = static_cast<Tick>(parse_number("the TICK of --break-at", text.substr(0, colon),
                                                            1, std::numeric_limits<Tick>::max()))};
    if (colon + 1 < text.size()) point.system = text.substr(colon + 1);
    return point;
}

/// Whether each match needs a process of its own, so that no verdict depends on the globals that another file
/// or segment has left. A debugger must find the game where the user put it.
bool runs_apart(const Arguments& arguments) {
    return !arguments.has("break-at") && (arguments.has("segments") || arguments.list("FILE").size() > 1);
}

/// It says nothing on the console, so any thread may call it.
Verdict verify_file(const Context& context, const std::string& file, const VerifyOptions& options) {
    Verdict verdict{.file = file};
    try {
        const Replay replay = open_replay(
            file, {.progress = [&](std::uint64_t, std::uint64_t) { context.console.check_interrupt(); }},
            [&](const std::string& warning) { verdict.warnings.push_back(warning); });
        const ReplayHeader& header = replay.header();
        verdict.tick_rate = header.tick_rate;
        verdict.complete = replay.complete();
        verdict.has_pending_input = replay.pending_inputs() > 0;
        verdict.recorded_by = build_text(header.game, header.version, header.build);
        const Game game = runs_apart(context.arguments) ? require_game_apart(context, replay)
                                                        : require_game(context, replay);
        verdict.verified_by = build_text(game.info.name, game.info.version, game.info.build);
        verdict.revisions = revision_changes(header.revisions, game.info.revisions);
        verdict.result = verify(replay, game, options);
        if (verdict.result.ticks == 0 && !verdict.result.first_difference && !verdict.result.failure)
            verdict.error = file + ": it has no ticks, so nothing was checked";
    } catch (const UsageError&) {
        throw;
    } catch (const Error& error) {
        // Until the game is found, every error is about the file and names it.
        const bool names_file = !verdict.verified_by || error.place().file == file;
        verdict.error = (names_file ? "" : file + ": ") + error_text(error);
    }
    return verdict;
}

Json verdict_json(const Verdict& verdict) {
    const std::optional<HashDifference>& difference = verdict.result.first_difference;
    const std::optional<GameFailure>& failure = verdict.result.failure;
    Json report = Json::object();
    report.set("file", verdict.file)
        .set("ok", verdict.status() == Status::passed)
        .set("ticks", verdict.result.ticks);
    report.set("first_difference", difference ? Json(difference->tick) : Json());
    report.set("complete", verdict.complete).set("compared", verdict.result.compared);
    report.set("changed_tick_rate", verdict.result.changed_tick_rate)
        .set("schema_changes", verdict.result.schema_changes);
    report.set("segments", verdict.result.segments);
    report.set("recorded_by", verdict.recorded_by).set("verified_by", verdict.verified_by);
    if (difference) {
        report.set("recorded_hash", hash_text(difference->recorded))
            .set("actual_hash", hash_text(difference->actual));
        report.set("keyframe", difference->keyframe)
            .set("schema_changed", !verdict.result.schema_changes.empty());
        report.set("obstacle", text_or_null(difference->obstacle));
        Json revisions = Json::array();
        for (const RevisionChange& change : verdict.revisions) revisions.push(to_text(change));
        report.set("revisions", revisions);
    }
    if (failure)
        report.set("failure", Json::object().set("tick", failure->tick).set("message", failure->message));
    if (verdict.error) report.set("error", verdict.error);
    return report;
}

void print_pass(Console& console, const Verdict& verdict) {
    const Verification& result = verdict.result;
    console.print(verdict.file + ": ok, " + span_text(result.ticks, result.compared, verdict.tick_rate) +
                  (result.segments > 1 ? " in " + count_text(result.segments, "segment") : "") +
                  (verdict.complete == true ? "" : " of an incomplete file") +
                  (verdict.has_pending_input ? "; the input on which it stops ran too" : ""));
    if (result.segments > 1) {
        console.print_row("not seen",
                          "state that is on no field list, since each segment starts afresh from a keyframe; "
                          "verify without --segments to see it");
    }
    if (result.reencoded)
        console.print_row("note", "the field lists have changed; all recorded fields were compared");
}

void print_difference(Console& console, const Verdict& verdict, const HashDifference& difference) {
    const std::string when = tick_text(difference.tick, verdict.tick_rate);
    if (!difference.obstacle.empty()) {
        console.print(verdict.file + ": NOT COMPARED from " + when + ": " + difference.obstacle);
        return console.print_row("next",
                                 "declare a rename or a removal in GameInfo::former_fields, or accept the "
                                 "present play with test --update");
    }
    console.print(verdict.file + ": DIFFERS, first at " + when);
    console.print_row("recorded", hash_text(difference.recorded) + " by " + verdict.recorded_by.value_or(""));
    console.print_row(difference.keyframe ? "keyframe" : "this build",
                      hash_text(difference.actual) + " by " + verdict.verified_by.value_or(""));
    if (difference.recorded == difference.actual)
        console.print_row("note",
                          "the game's own checksum agrees, but its fields are not those stored for this "
                          "tick; bisect names them");
    if (difference.tick == 0)
        console.print_row("note",
                          "the match starts differently; a game that records itself must do so just after it "
                          "has started that setup");
    if (difference.keyframe)
        console.print_row("note", "the state stored for this tick disagrees with the stored hash");
    for (const RevisionChange& change : verdict.revisions) console.print_row("likely cause", to_text(change));
}

void print_verdict(Console& console, const Verdict& verdict) {
    const Verification& result = verdict.result;
    const std::string rate = "the tick rate was " + std::to_string(verdict.tick_rate) + " Hz and is " +
                             std::to_string(result.changed_tick_rate.value_or(0)) + " Hz";
    if (result.first_difference) {
        print_difference(console, verdict, *result.first_difference);
        if (result.changed_tick_rate) console.print_row("note", rate);
    } else if (result.failure) {
        console.print(verdict.file + ": FAILED at " + tick_text(result.failure->tick, verdict.tick_rate));
        console.print_row("cause", result.failure->message);
        console.print_row("recorded", "by " + verdict.recorded_by.value_or(""));
        console.print_row("this build", "is " + verdict.verified_by.value_or(""));
    } else if (result.changed_tick_rate) {
        console.print(verdict.file + ": DIFFERS: " + rate);
    } else {
        print_pass(console, verdict);
    }
    for (const std::string& change : result.schema_changes) console.print_row("field", change);
}

void report_verdict(const Context& context, const Verdict& verdict) {
    Console& console = context.console;
    for (const std::string& warning : verdict.warnings) console.warn(warning);
    if (verdict.error) console.error(*verdict.error);
    if (context.arguments.has("json")) {
        console.print_json(verdict_json(verdict));
    } else if (!verdict.error) {
        print_verdict(console, verdict);
    }
    console.flush();
}

/// In the order of `files`, each reported as soon as those before it are.
std::vector<Verdict> verify_files(const Context& context, const std::vector<std::string>& files) {
    const Arguments& arguments = context.arguments;
    const bool isolated = runs_apart(arguments) &&
                          (arguments.has("exec") || !context.console.environment().serve_command.empty());
    const std::uint32_t wanted_jobs = job_count(arguments);
    const std::uint32_t jobs = isolated ? wanted_jobs : 1;
    const bool by_segments = arguments.has("segments");
    const std::optional<BreakPoint> break_point = break_point_option(arguments);
    std::vector<Verdict> verdicts(files.size());
    const auto run = [&](std::size_t task, const Progress& progress) {
        verdicts[task] = verify_file(
            context, files[task],
            {.progress = progress, .break_point = break_point, .jobs = jobs, .segments = by_segments});
    };
    const auto report = [&](std::size_t task) { report_verdict(context, verdicts[task]); };
    if (isolated && !by_segments) {
        const auto run_whole = [&](std::size_t task, const Progress& progress) {
            run(task, [&](std::uint64_t, std::uint64_t) { progress(0, 1); });
        };
        Meter meter(context.console, "verifying", "files");
        platform::run_tasks(std::vector<std::uint64_t>(files.size(), 1), jobs,
                            {run_whole, report, meter.callback()});
        return verdicts;
    }
    for (std::size_t task = 0; task < files.size(); ++task) {
        context.console.check_interrupt();
        run(task, Meter(context.console, "verifying").callback());
        report(task);
    }
    return verdicts;
}

Status run_verify(const Context& context) {
    const std::vector<std::string> files = context.arguments.list("FILE");
    if (context.arguments.has("break-at") && files.size() > 1) throw UsageError("--break-at takes one FILE");
    Status worst = Status::passed;
    std::size_t passed = 0;
    for (const Verdict& verdict : verify_files(context, files)) {
        worst = std::max(worst, verdict.status());
        if (verdict.status() == Status::passed) ++passed;
    }
    if (files.size() > 1 && !context.arguments.has("json"))
        context.console.print(std::to_string(passed) + " of " + std::to_string(files.size()) +
                              " files passed");
    return worst;
}

}  // namespace

Command verify_command() {
    return {
        .name = "verify",
        .summary = "Re-simulate replays and compare every hash",
        .description =
            "Runs each FILE on this build, with the setup and content that it stores, and compares every "
            "hash and keyframe. Several files each get a fresh process. The journal that a crash leaves has "
            "its intact part checked. The exit status is the worst of all files: 1 if one differs, cannot be "
            "compared or the game fails, 2 if one is damaged or has no ticks.",
        .syntax = {{{"FILE", Occurs::at_least_once}},
                   {exec_option(),
                    threads_option(),
                    timeout_option(),
                    {"jobs", "N",
                     "How many files or segments run at a time. Default: the number of processors."},
                    {"segments", "",
                     "Check the stretches between keyframes side by side. This is faster, and misses faults "
                     "in state that is on no field list."},
                    {"break-at", "TICK[:SYSTEM]",
                     "Stop a debugger in the step that leads to TICK, just before SYSTEM. Run this tool "
                     "under the debugger, "
                     "or make the debugger the command of --exec."},
                    json_option()}},
        .examples = {"match.replay", "replays/*.replay --json", "match.replay --exec ./my-game-sim"},
        .run = run_verify,
    };
}

}  // namespace lockstep::cli
