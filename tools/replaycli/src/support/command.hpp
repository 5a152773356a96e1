#pragma once

#include <string>
#include <vector>

#include <lockstep/sim/game.hpp>

#include "support/arguments.hpp"
#include "support/console.hpp"

namespace lockstep::cli {

/// The exit status, in order from best to worst. The last two are for `git bisect run`.
enum class Status { passed = 0, differs = 1, trouble = 2, skip_commit = 125, stop_bisecting = 128 };

/// What a command works with.
struct Context {
    const Arguments& arguments;
    const std::vector<Game>& games;
    Console& console;
    /// As `Command::live`.
    bool live = false;
};

/// One row of the command table. Parsing and help both come from it.
struct Command {
    std::string name;
    /// One line for the list of commands.
    std::string summary;
    std::string description;
    Syntax syntax;
    /// Command lines, less the tool's and the command's names. `GAME` stands for one of the tool's games.
    std::vector<std::string> examples;
    Status (*run)(const Context&) = nullptr;
    /// Someone may be playing, so an interrupt ends it in good order, and must not cut a game's reply short.
    bool live = false;
};

}  // namespace lockstep::cli
