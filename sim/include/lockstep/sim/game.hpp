#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include <lockstep/sim/base/limits.hpp>
#include <lockstep/sim/input/control.hpp>
#include <lockstep/sim/setup.hpp>
#include <lockstep/sim/simulation.hpp>

namespace lockstep {

class Rules;

/// The library's version, the compiler and the target, such as "lockstep 0.1.0, GNU 12.2.0, Linux x86_64".
std::string build_identity();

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
    /// The names of its events, those of scenes too, so that a mistyped one in a case is caught. A game on
    /// `World` need list only those that it passes to `show`.
    std::vector<std::string> events;

    friend bool operator==(const GameInfo&, const GameInfo&) = default;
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
    /// Set for a game on `World` in this process. The editor needs it.
    std::shared_ptr<const Rules> rules = nullptr;

    /// A match at tick 0.
    std::unique_ptr<Simulation> start(const Setup& setup) const {
        return create(complete_setup(info, setup));
    }
};

}  // namespace lockstep
