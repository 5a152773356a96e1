#include <array>

#include <lockstep/serve/serve.hpp>

#include "commands/commands.hpp"
#include "support/games.hpp"

namespace lockstep::cli {
namespace {

Status run_serve(const Context& context) {
    const std::string name = context.arguments.text("GAME");
    const Game game =
        context.arguments.has("threads") ? unguarded_game(context, name) : built_in_game(context, name);
    std::string command = context.console.environment().program + " serve " + game.info.name;
    std::array<char*, 2> words{command.data(), nullptr};
    return serve(1, words.data(), game) == 0 ? Status::passed : Status::trouble;
}

}  // namespace

Command serve_command() {
    return {
        .name = "serve",
        .summary = "Offer a built-in game to another tool's --exec",
        .description =
            "Serves GAME in a binary protocol on standard input and output. Give this command to --exec, to "
            "use the game of one build or machine from the tool of another.",
        .syntax = {{{"GAME"}}, {threads_option()}},
        .examples = {"GAME"},
        .run = run_serve,
    };
}

}  // namespace lockstep::cli
