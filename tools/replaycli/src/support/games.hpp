#pragma once

#include <optional>
#include <string>

#include <lockstep/replay/remote.hpp>
#include <lockstep/replay/replay.hpp>

#include "support/command.hpp"

namespace lockstep::cli {

/// `--exec COMMAND`, which every function below honours.
Option exec_option();
/// `--timeout SECONDS`, for games in other processes.
Option timeout_option();
/// `--threads N`, for games in this process and in others.
Option threads_option();

/// What the command line asks of a game's process. With `--break-at`, it is taken for a debugger.
RemoteOptions remote_options(const Context& context);

/// The game that a shell command serves, under `remote_options`.
Game exec_game(const Context& context, const std::string& command);

/// The shell command that serves the game `name` in a fresh process: that of `--exec`, or this tool's
/// `serve`.
std::string game_command(const Context& context, const std::string& name);

/// One of the tool's own games, whatever `--exec` says. A missing game is an `Error` with a suggestion.
const Game& built_in_game(const Context& context, const std::string& name);

/// That game with the threads of `--threads`, and with every match in this process.
Game unguarded_game(const Context& context, const std::string& name);

/// `game`, one of the tool's own, whose `aside` matches each get a process. A tool that cannot start itself
/// again gives it as it is.
Game with_child_processes(const Context& context, Game game);

/// The game that the command line offers under `name`, if any. Every command gets its game from here. It is
/// an `Error` if `--exec` serves another game.
std::optional<Game> find_game(const Context& context, const std::string& name);

/// As above, for the game that plays `replay`.
std::optional<Game> find_game(const Context& context, const Replay& replay);

/// As `find_game`, but a missing game is an `Error` with a suggestion. With `--exec`, `name` may be empty.
Game require_game(const Context& context, const std::string& name);

/// The game that plays `replay`. A missing game is an `Error` that names the file.
Game require_game(const Context& context, const Replay& replay);

/// As `require_game`, but each match runs in a fresh process, where it can crash and has globals of its own.
/// A tool that cannot start itself again gives the game as it is.
Game require_game_apart(const Context& context, const Replay& replay);

/// `--jobs`, which by default is the number of processors.
std::uint32_t job_count(const Arguments& arguments);

/// The operand GAME. It is empty if `--exec` stands in for it, and a `UsageError` if neither is given.
std::string game_operand(const Arguments& arguments);

/// The game of `game_operand`.
Game operand_game(const Context& context);

/// A game's name, its version if it has one, and its build.
std::string build_text(const std::string& game, const std::string& version, const std::string& build);

}  // namespace lockstep::cli
