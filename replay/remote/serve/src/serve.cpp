#include <cstdio>

#include <lockstep/serve/serve.hpp>

#include "session.hpp"

namespace lockstep {
namespace {

void explain_serving(const char* program, const GameInfo& game) {
    std::fprintf(stderr,
                 "This program serves the game '%s' (%s) to Lockstep's tools,\n"
                 "in a binary protocol on standard input and output. Give it to one of them:\n\n"
                 "  replaycli games --exec '%s'\n"
                 "  replaycli verify match.replay --exec '%s'\n",
                 game.name.c_str(), game.build.c_str(), program, program);
}

}  // namespace

int serve(int argc, char** argv, const Game& game) {
    const char* program = argc > 0 ? argv[0] : game.info.name.c_str();
    const bool help =
        argc > 1 && (std::string_view(argv[1]) == "--help" || std::string_view(argv[1]) == "-h");
    if (help || platform::ServedStreams::is_terminal()) {
        explain_serving(program, game.info);
        return help ? 0 : 2;
    }
    try {
        const platform::ServedStreams channel;
        detail::ServedSession(game, channel).serve();
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s: %s\n", program, error.what());
        return 2;
    }
}

}  // namespace lockstep
