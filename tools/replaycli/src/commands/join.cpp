#include "commands/commands.hpp"
#include "commands/network/options.hpp"
#include "commands/network/sessions.hpp"

namespace lockstep::cli {

Command join_command() {
    return {
        .name = "join",
        .summary = "Play in a match over the network, and record it",
        .description =
            "Joins the match that `host` serves, before or after its start. With --headless, the input comes "
            "from --inputs, or else from a bot. A lost connection is made again. "
            "After a crash, the same command takes the same slot.",
        .syntax = {{{"HOST:PORT"}},
                   with_network_options({
                       {"game", "NAME", "Default: the game that the server names."},
                       {"content", "DIR", "The host's --content, if it has one. The files must be equal."},
                       {"ticks", "N", "Leave once tick N is confirmed."},
                       {"thin", "", "Simulate nothing, and show the server's scenes."},
                       {"ticket-file", "FILE",
                        "Where the slot's secret waits for a new process. Default: the output, with .ticket "
                        "added."},
                   })},
        .examples = {"127.0.0.1:7777 --name Ada -o ada.replay",
                     "127.0.0.1:7777 --headless --inputs play.csv -o scripted.replay"},
        .run = run_join,
        .live = true,
    };
}

}  // namespace lockstep::cli
