#include "commands/commands.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace lockstep::cli {
namespace {

Status run_hashes(const Context& context) {
    Console& console = context.console;
    const bool json = context.arguments.has("json");
    const Replay replay = open_replay(console, context.arguments.text("FILE"));
    HashCursor hashes(replay);
    for (Tick tick = replay.first_tick(); tick <= replay.last_tick(); ++tick) {
        console.check_interrupt();
        const std::optional<Hash> hash = hashes.at(tick);
        if (!hash) continue;
        if (json) {
            console.print_json(Json::object().set("tick", tick).set("hash", hash_text(*hash)));
        } else {
            console.print(std::to_string(tick) + ' ' + hash_text(*hash));
        }
    }
    return Status::passed;
}

}  // namespace

Command hashes_command() {
    return {
        .name = "hashes",
        .summary = "Print a replay's stored hashes",
        .description =
            "Prints each hash stored in FILE as a line of TICK HEX. Tick 0 is the state before any step, "
            "so N ticks have N + 1 hashes. Needs no game.",
        .syntax = {{{"FILE"}}, {json_option()}},
        .examples = {"match.replay", "match.replay | tail -n 1"},
        .run = run_hashes,
    };
}

}  // namespace lockstep::cli
