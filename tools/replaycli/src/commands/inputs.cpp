#include <lockstep/replay/csv/writer.hpp>

#include "commands/commands.hpp"
#include "support/files.hpp"
#include "support/meter.hpp"

namespace lockstep::cli {
namespace {

/// The header comes first, so the optional columns take a pass of their own.
InputCsvOptions columns_needed(Console& console, const Replay& replay) {
    InputCsvOptions options{.first_tick = replay.first_tick(), .command_types = replay.header().commands};
    InputCursor inputs(replay);
    Meter meter(console, "reading");
    for (Tick tick = replay.first_tick(); tick < replay.input_end(); ++tick) {
        meter.update(tick - replay.first_tick(), replay.ticks());
        options.add_columns_for(inputs.at(tick));
    }
    return options;
}

Status run_inputs(const Context& context) {
    Console& console = context.console;
    const Replay replay = open_replay(console, context.arguments.text("FILE"));
    if (replay.header().from_snapshot) {
        console.warn(replay.path().string() + ": it starts from a snapshot of tick " +
                     std::to_string(replay.first_tick()) +
                     ", so recording these inputs again gives another match");
    }
    InputCsvOptions options = columns_needed(console, replay);
    options.every_tick = context.arguments.has("every-tick");
    InputCsvWriter writer(console.out(), replay.header().controls, options);
    InputCursor inputs(replay);
    for (Tick tick = replay.first_tick(); tick < replay.input_end(); ++tick) {
        console.check_interrupt();
        writer.write(inputs.at(tick));
    }
    writer.finish();
    return Status::passed;
}

}  // namespace

Command inputs_command() {
    return {
        .name = "inputs",
        .summary = "Print a replay's input as CSV",
        .description =
            "Prints the input in FILE as CSV that 'record --inputs' reads back. That includes the input on "
            "which an unfinished recording stopped. Needs no game.",
        .syntax = {{{"FILE"}},
                   {{"every-tick", "",
                     "A row for each player on each tick, and not only where input changes."}}},
        .examples = {"match.replay > play.csv", "match.replay --every-tick"},
        .run = run_inputs,
    };
}

}  // namespace lockstep::cli
