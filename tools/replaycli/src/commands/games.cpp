#include "support/games.hpp"

#include "commands/commands.hpp"
#include "support/controls.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace lockstep::cli {
namespace {

Json game_json(const GameInfo& game) {
    Json report = Json::object();
    report.set("name", game.name).set("levels", game.levels).set("version", game.version);
    report.set("tick_rate", game.tick_rate)
        .set("min_players", game.min_players)
        .set("max_players", game.max_players);
    report.set("controls", controls_json(game.controls)).set("settings", game.settings);
    report.set("commands", command_signatures(game.commands));
    return report;
}

void print_game(Console& console, const GameInfo& game) {
    console.print(game.name);
    console.print_row("version", game.version);
    console.print_row("levels", list_text(game.levels));
    console.print_row("players",
                      std::to_string(game.min_players) + " to " + std::to_string(game.max_players));
    console.print_row("tick rate", std::to_string(game.tick_rate) + " Hz");
    console.print_row("controls", controls_text(game.controls));
    if (!game.commands.empty()) console.print_row("commands", list_text(command_signatures(game.commands)));
    console.print_row("settings", list_text(game.settings));
}

Status run_games(const Context& context) {
    const std::vector<Game> games = context.arguments.has("exec")
                                        ? std::vector{exec_game(context, context.arguments.text("exec"))}
                                        : context.games;
    for (const Game& game : games) {
        if (context.arguments.has("json")) {
            context.console.print_json(game_json(game.info));
        } else {
            print_game(context.console, game.info);
        }
    }
    return Status::passed;
}

}  // namespace

Command games_command() {
    return {
        .name = "games",
        .summary = "List the built-in games",
        .description =
            "Lists the games in this tool, or the one of --exec, with their levels, controls and settings.",
        .syntax = {{}, {exec_option(), timeout_option(), json_option()}},
        .examples = {"", "--json"},
        .run = run_games,
    };
}

}  // namespace lockstep::cli
