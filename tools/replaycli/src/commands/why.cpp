#include <lockstep/replay/why.hpp>

#include "commands/commands.hpp"
#include "report/culprit.hpp"
#include "report/notes.hpp"
#include "support/files.hpp"
#include "support/games.hpp"
#include "support/meter.hpp"
#include "support/text.hpp"

namespace lockstep::cli {
namespace {

std::vector<std::string> why_notes(const LastChange& change) {
    std::vector<std::string> notes;
    if (std::optional<Note> obstacle = change.culprit.obstacle) {
        obstacle->side = 0;
        notes.push_back(note_text(*obstacle));
    }
    if (change.leaves_recording_at)
        notes.push_back(note_text({NoteKind::leaves_recording, 0, *change.leaves_recording_at}));
    return notes;
}

Json why_json(const std::string& path, Tick asked, const LastChange& change) {
    Json report = Json::object();
    report.set("path", path).set("tick", asked).set("value", change.value).set("changed_at", change.tick);
    report.set("before", change.before).set("system", text_or_null(change.system)).set("write", Json());
    if (const std::optional<FieldWrite>& write = change.culprit.write) {
        const StackFrame& frame = write->stack().front();
        Json json = Json::object();
        json.set("path", write->path).set("file", frame.file).set("line", frame.line);
        report.set(
            "write",
            json.set("function", text_or_null(frame.function)).set("stack", stack_json(write->stack())));
    }
    report.set("leaves_recording_at", change.leaves_recording_at).set("notes", why_notes(change));
    return report;
}

void print_why(Console& console, const Replay& replay, const std::string& path, Tick asked,
               const LastChange& change) {
    const std::uint32_t rate = replay.header().tick_rate;
    console.print(path + " is " + change.value.value_or("") + " at " + tick_text(asked, rate));
    if (change.tick) {
        std::string line = change.before ? "  It changed from " + *change.before : "  It appeared";
        line += " at " + tick_text(*change.tick, rate);
        line += system_text(change.system, change.place);
        console.print(line);
    } else {
        console.print("  It has been so since the replay's start, at tick " +
                      std::to_string(replay.first_tick()));
    }
    if (const std::optional<FieldWrite>& write = change.culprit.write) {
        std::string lead = "  " + (write->path == path ? "written " : write->path + " was written ");
        for (const std::string& line : stack_lines(write->stack()))
            console.print(std::exchange(lead, "    ") + line);
    }
    for (const std::string& note : why_notes(change)) console.print(note);
}

Status run_why(const Context& context) {
    Console& console = context.console;
    const Replay replay = open_replay(console, context.arguments.text("FILE"));
    const Tick tick = tick_option(context.arguments, "tick", replay).value_or(replay.last_tick());
    const std::string path = context.arguments.text("field");
    LastChange change;
    {
        Meter meter(console, "searching");
        change = last_change(replay, require_game_apart(context, replay), tick, path, meter.callback());
    }
    if (context.arguments.has("json")) {
        console.print_json(why_json(path, tick, change));
    } else {
        print_why(console, replay, path, tick, change);
    }
    return change.leaves_recording_at ? Status::differs : Status::passed;
}

}  // namespace

Command why_command() {
    return {
        .name = "why",
        .summary = "Find when a field last changed, and the line that wrote it",
        .description =
            "Runs FILE to a tick, and finds the last tick on which a field changed, its value before, and "
            "the "
            "system. With gdb and debug information it also gives the stack of the write. The exit status is "
            "1 if "
            "the game does not reproduce FILE that far.",
        .syntax = {{{"FILE"}},
                   {{"field", "PATH", "The field, as dump and bisect name it.", Occurs::once},
                    {"tick", "N", "Default: the last tick."},
                    exec_option(),
                    timeout_option(),
                    json_option()}},
        .examples = {"match.replay --tick 450 --field state.gold"},
        .run = run_why,
    };
}

}  // namespace lockstep::cli
