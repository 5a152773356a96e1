#include <algorithm>

#include <lockstep/sim/base/error.hpp>
#include <lockstep/sim/base/suggest.hpp>
#include <lockstep/sim/game.hpp>

namespace lockstep {
namespace {

void expect_one_of(const GameInfo& game, const char* what, const std::string& word,
                   const std::vector<std::string>& choices) {
    if (std::find(choices.begin(), choices.end(), word) != choices.end()) return;
    throw Error(game.name + " has no " + what + " '" + word + "'; " + suggest(word, choices));
}

}  // namespace

Setup complete_setup(const GameInfo& game, Setup setup) {
    check_controls(game.controls);
    check_commands(game.commands);
    if (game.tick_rate == 0 || game.tick_rate > limits::tick_rate) {
        throw Error(game.name + " needs a tick rate of 1 to " + std::to_string(limits::tick_rate));
    }
    const std::uint32_t most = std::min(game.max_players, limits::players);
    if (setup.players < game.min_players || setup.players > most) {
        throw Error(game.name + " takes " + std::to_string(game.min_players) + " to " + std::to_string(most) +
                    " players, not " + std::to_string(setup.players));
    }
    if (setup.level.empty() && !game.levels.empty()) setup.level = game.levels.front();
    if (!game.content.empty()) {
        if (setup.content.empty()) setup.content = game.content;
        return setup;
    }
    if (!setup.level.empty()) expect_one_of(game, "level", setup.level, game.levels);
    for (const auto& [key, value] : setup.overrides) expect_one_of(game, "setting", key, game.settings);
    return setup;
}

}  // namespace lockstep
