#include <algorithm>

#include <lockstep/replay/verify.hpp>

#include "commands/commands.hpp"
#include "frame/meter.hpp"
#include "frame/text.hpp"
#include "match/files.hpp"
#include "match/games.hpp"

namespace lockstep::cli {
namespace {

/// What came of one file. The parts that were never reached are empty.
struct Verdict {
    std::string file;
    std::optional<Replay> replay;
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

Verdict verify_file(const Context& context, const std::string& file) {
    const std::optional<BreakPoint> break_point = break_point_option(context.arguments);
    const std::uint32_t jobs = context.arguments.number<std::uint32_t>("jobs", 1, 256).value_or(1);
    Verdict verdict{.file = file};
    try {
        const Replay& replay = verdict.replay.emplace(open_replay(context.console, file));
        const ReplayHeader& header = replay.header();
        verdict.recorded_by = build_text(header.game, header.version, header.build);
        const Game game = require_game(context, replay);
        verdict.verified_by = build_text(game.info.name, game.info.version, game.info.build);
        Meter meter(context.console, "verifying");
        verdict.result = verify(replay, game, {meter.callback(), break_point, jobs});
        if (!verdict.result.ok() && !verdict.result.first_difference && !verdict.result.failure) {
            verdict.error = file + ": it has no ticks, so nothing was checked";
        }
    } catch (const UsageError&) {
        throw;
    } catch (const Error& error) {
        const std::string message = error.what();
        const bool names_file = !verdict.verified_by || message.starts_with(file);
        verdict.error = names_file ? message : file + ": " + message;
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
    report.set("complete", verdict.replay ? Json(verdict.replay->complete()) : Json());
    report.set("segments", verdict.result.segments);
    report.set("recorded_by", verdict.recorded_by).set("verified_by", verdict.verified_by);
    if (difference) {
        report.set("recorded_hash", hash_text(difference->recorded))
            .set("actual_hash", hash_text(difference->actual));
        report.set("keyframe", difference->keyframe)
            .set("schema_changed", !verdict.result.schema_changes.empty());
    }
    if (failure)
        report.set("failure", Json::object().set("tick", failure->tick).set("message", failure->message));
    if (verdict.error) report.set("error", verdict.error);
    return report;
}

void print_verdict(Console& console, const Verdict& verdict) {
    const Verification& result = verdict.result;
    const std::uint32_t tick_rate = verdict.replay->header().tick_rate;
    if (result.ok()) {
        console.print(verdict.file + ": ok, " + count_text(result.ticks, "tick") + " (" +
                      time_text(result.ticks, tick_rate) + ")" +
                      (result.segments > 1 ? " in " + count_text(result.segments, "segment") : "") +
                      (verdict.replay->complete() ? "" : " of an incomplete file") +
                      (verdict.replay->pending_inputs() > 0 ? "; the input on which it stops ran too" : ""));
        return;
    }
    if (const std::optional<HashDifference>& difference = result.first_difference) {
        console.print(verdict.file + ": DIFFERS, first at " + tick_text(difference->tick, tick_rate));
        console.print_row("recorded", hash_text(difference->recorded) + " by " + *verdict.recorded_by);
        console.print_row(difference->keyframe ? "keyframe" : "this build",
                          hash_text(difference->actual) + " by " + *verdict.verified_by);
        if (difference->keyframe)
            console.print_row("note", "the state stored for this tick disagrees with the stored hash");
        if (!result.schema_changes.empty())
            console.print_row("note",
                              "the game's field lists have changed, which alone can change every hash");
        for (const std::string& change : result.schema_changes) console.print_row("field", change);
    } else {
        console.print(verdict.file + ": FAILED at " + tick_text(result.failure->tick, tick_rate));
        console.print_row("cause", result.failure->message);
        console.print_row("recorded", "by " + *verdict.recorded_by);
        console.print_row("this build", "is " + *verdict.verified_by);
    }
}

Status run_verify(const Context& context) {
    Console& console = context.console;
    const bool json = context.arguments.has("json");
    const std::vector<std::string> files = context.arguments.list("FILE");
    Status worst = Status::passed;
    std::size_t passed = 0;
    for (const std::string& file : files) {
        console.check_interrupt();
        const Verdict verdict = verify_file(context, file);
        if (verdict.error) console.error(*verdict.error);
        if (json) {
            console.print_json(verdict_json(verdict));
        } else if (!verdict.error) {
            print_verdict(console, verdict);
        }
        // The next file may crash the game.
        console.flush();
        worst = std::max(worst, verdict.status());
        if (verdict.status() == Status::passed) ++passed;
    }
    if (files.size() > 1 && !json)
        console.print(std::to_string(passed) + " of " + std::to_string(files.size()) + " files passed");
    return worst;
}

}  // namespace

Command verify_command() {
    return {
        .name = "verify",
        .summary = "Re-simulate replays and compare every hash",
        .description =
            "Runs each FILE on this build, with the setup and content that it stores, and compares every "
            "hash "
            "and keyframe. A file that is cut short has its intact part checked, with a warning. The exit "
            "status "
            "is the worst of all files: 1 if one differs or the game fails, 2 if one is damaged or has no "
            "ticks.",
        .syntax = {{{"FILE", Occurs::at_least_once}},
                   {exec_option(),
                    threads_option(),
                    timeout_option(),
                    {"jobs", "N", "Check a replay that has keyframes in segments, N at once. Default: 1."},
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
