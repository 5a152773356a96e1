#include <algorithm>
#include <ostream>

#include <lockstep/replay/player.hpp>
#include <lockstep/replay/state/json.hpp>
#include <lockstep/replay/states.hpp>

#include "commands/commands.hpp"
#include "support/files.hpp"
#include "support/games.hpp"
#include "support/meter.hpp"
#include "support/text.hpp"

namespace lockstep::cli {
namespace {

void print_state(const Context& context, const Snapshot& state) {
    context.console.show_status("");
    write_json(context.console.out(), state.fields(), {.indent = context.arguments.has("json") ? 0U : 2U});
    context.console.out() << '\n';
}

Status dump_simulated(const Context& context, const Replay& replay, const Game& game, Tick tick) {
    Console& console = context.console;
    const std::string file = replay.path().string();
    Player player(replay, game);
    if (!player.simulation().abilities().fields) {
        throw Error(
            {file},
            game.info.name + " lists no fields, so its state cannot be shown; give the state a field list");
    }
    Meter meter(console, "seeking");
    const Tick checked = replay.last_hashed_tick(tick);
    const bool matches = player.seek(checked, meter.callback());
    if (!player.keyframe_refusal().empty()) {
        console.warn(file + ": a keyframe was not used, since " + player.keyframe_refusal());
    } else if (const std::optional<Tick> keyframe = player.rejected_keyframe()) {
        console.warn(file + ": the keyframe of tick " + std::to_string(*keyframe) +
                     " does not give the recorded hash, and was not used" +
                     (matches ? "; if this build recorded it, a member of the state is probably missing from "
                                "its field list"
                              : ""));
    }
    if (const std::string obstacle = matches ? "" : player.check().obstacle; !obstacle.empty()) {
        console.warn(file + ": this state could not be compared with the recorded one: " + obstacle);
    } else if (!matches) {
        console.warn(
            file + ": this is not the state that was recorded at " +
            tick_text(tick, replay.header().tick_rate) +
            (checked == tick ? ": its hash is " : ": the hash of tick " + std::to_string(checked) + " is ") +
            hash_text(player.check().hash) + ", not " + hash_text(player.recorded_hash().value()) +
            "; 'verify' finds the first difference");
    }
    player.run_to(tick);
    print_state(context, player.simulation().snapshot());
    return matches ? Status::passed : Status::differs;
}

Status dump_stored(const Context& context, const Replay& replay, Tick tick) {
    const std::optional<Snapshot> state = StateCursor(replay).at(tick);
    if (!state) {
        const std::vector<Tick>& keyframes = replay.keyframe_ticks();
        const auto distance = [&](Tick other) { return std::max(tick, other) - std::min(tick, other); };
        const auto nearest = std::min_element(keyframes.begin(), keyframes.end(),
                                              [&](Tick a, Tick b) { return distance(a) < distance(b); });
        throw Error(
            replay.path().string() + ": this tool lacks the game '" + replay.header().game +
            "', so it can dump only a tick that has a keyframe; " +
            (keyframes.empty() ? "there are none" : "the nearest is --tick " + std::to_string(*nearest)));
    }
    print_state(context, *state);
    return Status::passed;
}

Status run_dump(const Context& context) {
    const Replay replay = open_replay(context.console, context.arguments.text("FILE"));
    const Tick tick = tick_option(context.arguments, "tick", replay).value_or(replay.last_tick());
    const std::optional<Game> game = find_game(context, replay);
    return game ? dump_simulated(context, replay, *game, tick) : dump_stored(context, replay, tick);
}

}  // namespace

Command dump_command() {
    return {
        .name = "dump",
        .summary = "Print the state at a tick as JSON",
        .description =
            "Runs FILE to a tick, from the keyframe before it, and prints the state as JSON. If that state "
            "does not have the recorded "
            "hash, it "
            "warns and exits with 1. Without the game, a tick that has a keyframe can still be dumped, and "
            "with record --states any tick.",
        .syntax = {{{"FILE"}},
                   {{"tick", "N", "Default: the last tick."},
                    exec_option(),
                    threads_option(),
                    timeout_option(),
                    {"json", "", "Print the state on one line."}}},
        .examples = {"match.replay --tick 450", "match.replay --json"},
        .run = run_dump,
    };
}

}  // namespace lockstep::cli
