#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include <lockstep/sim/base/entity.hpp>
#include <lockstep/sim/base/limits.hpp>
#include <lockstep/sim/build_identity.hpp>
#include <lockstep/sim/commander.hpp>
#include <lockstep/sim/input/command.hpp>
#include <lockstep/sim/input/control.hpp>
#include <lockstep/sim/math/vector.hpp>
#include <lockstep/sim/setup.hpp>
#include <lockstep/sim/simulation.hpp>

namespace lockstep {

class Rules;

/// What has become of fields that older replays have. Paths are as reports give them, such as
/// `state.units[].hp`, `entities.Health` or `commands.move.goal`. See docs/reference/regressions.md.
struct FormerFields {
    /// The present name of each, by its former path.
    std::map<std::string, std::string> renamed;
    std::vector<std::string> removed;

    friend bool operator==(const FormerFields&, const FormerFields&) = default;
    LOCKSTEP_FIELDS(renamed, removed)
};

/// What tools can know of a game without running it.
struct GameInfo {
    std::string name;
    /// The game's own release or commit. Replays keep it, to say which build recorded them.
    std::string version;
    std::string build = build_identity();
    std::uint32_t tick_rate = default_tick_rate;
    std::uint32_t min_players = 1;
    std::uint32_t max_players = limits::players;
    std::vector<Control> controls;
    /// The first is the default.
    std::vector<std::string> levels;
    /// The built-in data files. A game that has some checks levels and overrides itself, against the setup's.
    ContentFiles content;
    /// For a game with no content: the keys that it reads from `Setup::overrides`.
    std::vector<std::string> settings;
    /// The built-in files of looks, models and sounds. They never reach the simulation.
    ContentFiles looks;
    /// The names of its events, those of scenes too, so that a mistyped one in a case is caught. For a game
    /// on `World`, `make_game` adds those that its `Rules` declare.
    std::vector<std::string> events;
    FormerFields former_fields;
    /// The endings of the files that it reads from a content folder, such as ".map", beside those of the
    /// built-in files. No other file gets into a match.
    std::vector<std::string> content_kinds;
    /// For a game on `World`, `make_game` adds those of the library's parts.
    Revisions revisions;
    /// From `commands_of`. Without them, commands are only bytes to every tool.
    CommandTypes commands;

    friend bool operator==(const GameInfo&, const GameInfo&) = default;
    // The greeting of a served game. The later members travel in messages of their own.
    LOCKSTEP_FIELDS(name, version, build, tick_rate, min_players, max_players, controls, levels, content,
                    settings, looks, events)
};

/// `setup` with the game's defaults filled in. Throws `Error`, with the choices, if the game cannot play it.
Setup complete_setup(const GameInfo& game, Setup setup);

struct SceneEntity;

/// Moves a player's own entity as one tick would. `input` has that player alone, as player 0. It is a guess
/// for show, so it need not be exact.
using Predictor = std::function<void(SceneEntity& avatar, const TickInput& input)>;

/// A game: its description, and the way to start a match.
struct Game {
    GameInfo info;
    /// Gets a complete setup. Throws `Error` if it is not valid.
    std::function<std::unique_ptr<Simulation>(const Setup&)> create;
    /// Optional, for clients that run no simulation. Gets a complete setup, once for each match.
    std::function<Predictor(const Setup&)> predictor = nullptr;
    /// Optional, so that people can give commands. Gets a complete setup, once for each match and window.
    std::function<Commander(const Setup&)> commander = nullptr;
    /// Set for a game on `World` in this process. The editor needs it.
    std::shared_ptr<const Rules> rules = nullptr;

    /// Set by a host that has room for only one match in its own process: starts one that need not be that.
    std::function<std::unique_ptr<Simulation>(const Setup&)> create_aside = nullptr;

    /// This game, for matches that are only a trial or run in the background.
    Game aside() const {
        Game game = *this;
        if (create_aside) game.create = create_aside;
        return game;
    }
    /// A match at tick 0.
    std::unique_ptr<Simulation> start(const Setup& setup) const {
        return create(complete_setup(info, setup));
    }
    /// Empty if the game has none.
    Commander make_commander(const Setup& setup) const {
        return commander ? commander(complete_setup(info, setup)) : nullptr;
    }
};

}  // namespace lockstep
