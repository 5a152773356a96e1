#include <lockstep/replay/trim.hpp>

#include "commands/commands.hpp"
#include "support/files.hpp"
#include "support/games.hpp"
#include "support/meter.hpp"
#include "support/outputs.hpp"
#include "support/text.hpp"

namespace lockstep::cli {
namespace {

void write_trimmed(const Context& context, const Replay& replay, const std::filesystem::path& output,
                   TrimOptions options) {
    std::optional<Game> game;
    if (options.from > replay.first_tick())
        game = trim_needs_game(replay, options) ? require_game(context, replay) : find_game(context, replay);
    Meter meter(context.console, "trimming");
    options.progress = meter.callback();
    trim(replay, output, options, game ? &*game : nullptr);
}

Status run_trim(const Context& context) {
    const Arguments& arguments = context.arguments;
    Console& console = context.console;
    if (arguments.has("unfinished") && arguments.has("to"))
        throw UsageError("--unfinished keeps the end that --to cuts off; give only one");
    const std::filesystem::path output = output_path(arguments, OutputKind::replay);
    const std::string file = arguments.text("FILE");
    const Replay replay = open_replay(console, file, {.salvage = true});
    const TrimOptions options{.from = tick_option(arguments, "from", replay),
                              .to = tick_option(arguments, "to", replay),
                              .keep_pending_input = arguments.has("unfinished")};
    const Tick first = options.from.value_or(replay.first_tick());
    const Tick last = options.to.value_or(replay.last_tick());
    const std::uint32_t pending = options.keep_pending_input ? replay.pending_inputs() : 0;
    if (first > last || (first == last && pending == 0)) {
        throw Error({file}, "from tick " + std::to_string(first) + " to tick " + std::to_string(last) +
                                " there is nothing to keep");
    }

    write_trimmed(context, replay, output, options);

    if (!options.to && !replay.complete()) {
        console.warn(file + ": anything that was played after " + tick_text(last, replay.header().tick_rate) +
                     " is lost" + (replay.damaged() ? " to the copy; the damaged file is kept" : ""));
    }
    if (!options.to && pending < replay.pending_inputs()) {
        console.warn(file + ": the pending input of tick " + std::to_string(last) +
                     ", which no hash follows, is left out; --unfinished keeps it");
    }
    if (arguments.has("json")) {
        Json report = Json::object();
        report.set("file", output.string())
            .set("ticks", last - first)
            .set("first_tick", first)
            .set("last_tick", last);
        report.set("pending_inputs", pending).set("salvaged", !replay.complete());
        console.print_json(report);
    } else {
        console.print(output.string() + ": kept " + count_text(last - first, "tick") + " (" +
                      time_text(last - first, replay.header().tick_rate) + "), from tick " +
                      std::to_string(first) + " to " + std::to_string(last) +
                      (pending > 0 ? ", and " + count_text(pending, "pending input") : ""));
    }
    return Status::passed;
}

}  // namespace

Command trim_command() {
    return {
        .name = "trim",
        .summary = "Copy part of a replay, or salvage a damaged one",
        .description =
            "Writes part of FILE as a complete replay, with the same tick numbers. From a damaged or "
            "unfinished "
            "file it takes the intact part, and says what was lost. The game is needed only when --from "
            "names "
            "a tick that has no keyframe. Where the game is at hand, the copy is first played from that "
            "start. With --force, the output may be FILE itself.",
        .syntax = {{{"FILE"}},
                   {
                       {"from", "TICK", "The first state to keep. Default: the first."},
                       {"to", "TICK", "The last state to keep. Default: the last."},
                       {"unfinished", "",
                        "Keep the input on which the recording stopped, so that the copy repeats a crash."},
                       exec_option(),
                       threads_option(),
                       timeout_option(),
                       output_option(),
                       force_option(),
                       json_option(),
                   }},
        .examples = {"match.replay --from 450 --to 600 -o fight.replay", "damaged.replay -o salvaged.replay"},
        .run = run_trim,
    };
}

}  // namespace lockstep::cli
