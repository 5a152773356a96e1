#include "commands/commands.hpp"
#include "commands/network/options.hpp"
#include "commands/network/sessions.hpp"
#include "support/setup.hpp"

namespace lockstep::cli {

Command host_command() {
    return {
        .name = "host",
        .summary = "Serve a match over the network, and record it",
        .description =
            "Serves a match of GAME, which starts when --players have joined. In a window the host is one of "
            "them; with --headless it takes no slot. It checks everyone's hash on every tick, and writes a "
            "bundle for each desync. Traffic is encrypted; give a password to keep strangers out.",
        .syntax =
            {{{"GAME", Occurs::optional}},
             with_setup_options(with_network_options({
                 {"port", "P", "The UDP port; 0 picks a free one. It is printed at once.", Occurs::once},
                 {"bind", "ADDRESS", "Where to listen; 0.0.0.0 is everywhere. Default: 127.0.0.1."},
                 {"slots", "N", "More slots than --players, for those who join late."},
                 {"ticks", "N", "End the match after N ticks. Default: when no player is left."},
                 {"speed", "N", "Play N times as fast, for unattended matches."},
                 {"deadline", "MS", "Replace input that is so late with the last. Default: wait for it."},
                 {"grace", "SECONDS", "How long a lost player's slot is kept. Default: 60."},
                 {"thin-only", "",
                  "Take only players who join with --thin, so that none can see through fog."},
                 {"relay", "", "Let most players decide the hashes. With --headless, simulate nothing."},
             }))},
        .examples = {"GAME --port 7777 --players 2 -o host.replay",
                     "GAME --headless --port 0 --players 4 --ticks 900 --speed 10 -o host.replay"},
        .run = run_host,
        .live = true,
    };
}

}  // namespace lockstep::cli
