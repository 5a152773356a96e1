#include "match/games.hpp"

#include <lockstep/sim/base/suggest.hpp>

#include "frame/text.hpp"

namespace lockstep::cli {
namespace {

std::vector<std::string> game_names(const Context& context) {
    std::vector<std::string> names;
    names.reserve(context.games.size());
    for (const Game& game : context.games) names.push_back(game.info.name);
    return names;
}

}  // namespace

std::optional<Game> find_game(const Context& context, const std::string& name) {
    for (const Game& game : context.games) {
        if (game.info.name == name) return game;
    }
    return std::nullopt;
}

Game require_game(const Context& context, const std::string& name) {
    if (std::optional<Game> game = find_game(context, name)) return std::move(*game);
    throw Error("unknown game '" + name + "'; " + suggest(name, game_names(context)));
}

Game require_game(const Context& context, const Replay& replay) {
    const std::string& name = replay.header().game;
    if (std::optional<Game> game = find_game(context, name)) {
        if (game->info.tick_rate != replay.header().tick_rate) {
            context.console.warn(replay.path().string() + ": it was recorded at " +
                                 std::to_string(replay.header().tick_rate) +
                                 " Hz, and the game now runs at " + std::to_string(game->info.tick_rate));
        }
        return std::move(*game);
    }
    throw Error(replay.path().string() + ": this needs the game '" + name + "', and this tool has " +
                (context.games.empty() ? "none" : "only " + list_text(game_names(context))) +
                "; use a tool built with that game");
}

std::string build_text(const std::string& game, const std::string& version, const std::string& build) {
    return game + (version.empty() ? "" : " ") + version + " (" + build + ")";
}

}  // namespace lockstep::cli
