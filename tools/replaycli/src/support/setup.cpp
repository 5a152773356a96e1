#include "support/setup.hpp"

#include <algorithm>

#include <lockstep/present/look_spelling.hpp>
#include <lockstep/replay/content_folder.hpp>

#include "support/files.hpp"
#include "support/looks.hpp"

namespace lockstep::cli {

std::vector<Option> with_setup_options(const std::vector<Option>& others) {
    std::vector<Option> options{
        {"seed", "N", "Seed of the match, any 64-bit number. Default: 0."},
        {"level", "NAME", "Default: the game's first level."},
        {"players", "N", "Player slots. Default: the fewest that the game takes."},
        {"content", "DIR", "Use the game's kinds of file below DIR in place of all the built-in content."},
        {"set", "KEY=VALUE",
         "Override a setting, as in units=50, or content, as in soldier.Weapon.damage=30.",
         Occurs::any_number},
    };
    options.insert(options.end(), others.begin(), others.end());
    return options;
}

Setup read_setup(const Context& context, const GameInfo& game, std::uint32_t usual_players) {
    const Arguments& arguments = context.arguments;
    Setup setup;
    setup.seed = arguments.number<std::uint64_t>("seed").value_or(0);
    setup.level = arguments.text("level");
    setup.players =
        arguments
            .number<std::uint32_t>("players", game.min_players, std::min(game.max_players, limits::players))
            .value_or(std::max(usual_players, game.min_players));
    for (const auto& [key, value] : arguments.pairs("set", "KEY=VALUE")) {
        if (!setup.overrides.emplace(key, value).second)
            throw UsageError("--set gives '" + key + "' more than once");
    }
    if (arguments.has("content")) {
        if (game.content.empty())
            throw UsageError(game.name + " has no content, so --content would do nothing");
        setup.content = read_folder_option(context, "content", content_kinds(game));
    }
    setup = complete_setup(game, std::move(setup));
    present::check_looks_in(setup, looks_files(context, game.looks, setup.content));
    return setup;
}

}  // namespace lockstep::cli
