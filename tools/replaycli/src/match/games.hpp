#pragma once

#include <optional>
#include <string>

#include <lockstep/replay/replay.hpp>

#include "frame/command.hpp"

namespace lockstep::cli {

/// The game that the command line offers under `name`, if any. Every command gets its game from here.
std::optional<Game> find_game(const Context& context, const std::string& name);

/// As `find_game`, but a missing game is an `Error` with a suggestion.
Game require_game(const Context& context, const std::string& name);

/// The game that plays `replay`. A missing game is an `Error` that names the file.
Game require_game(const Context& context, const Replay& replay);

/// A game's name, its version if it has one, and its build.
std::string build_text(const std::string& game, const std::string& version, const std::string& build);

}  // namespace lockstep::cli
