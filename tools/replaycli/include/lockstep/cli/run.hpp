#pragma once

#include <chrono>
#include <functional>
#include <iosfwd>
#include <string>
#include <vector>

#include <lockstep/present/representation.hpp>
#include <lockstep/sim/game.hpp>

namespace lockstep::cli {

/// The whole tool, for `games`: call it from `main` and return its result. It takes over the process's
/// signals. `types` are the games' own representations, for the windows.
int run(int argc, char** argv, const std::vector<Game>& games,
        const present::RepresentationTypes& types = {});

/// What the tool knows of the process that it runs in.
struct Environment {
    /// For results.
    std::ostream& out;
    /// For errors, warnings, logs and progress.
    std::ostream& err;
    /// The tool's name in help and messages.
    std::string program = "replaycli";
    /// Whether `err` is a terminal, where progress is drawn as a bar.
    bool terminal = false;
    present::RepresentationTypes types;
    /// Asked often during long work, which is cancelled once it returns true.
    std::function<bool()> interrupted = [] { return false; };
    /// The clock that paces progress reports.
    std::function<std::chrono::steady_clock::time_point()> now = [] {
        return std::chrono::steady_clock::now();
    };
    /// The shell command that, followed by a game's name, serves it in a fresh process. Empty if there is
    /// none.
    std::string serve_command;
    /// The tool as the user named it, folder included, for commands that it suggests.
    std::string invocation = "replaycli";
    /// Whether to colour the labels of errors and warnings with ANSI codes.
    bool colors = false;
    /// The tool's own program, through which the viewer runs other commands. Empty if there is none.
    std::string executable = {};
};

/// Runs one command line, given without the program's name, and touches no signal or standard stream.
/// Returns 0 for same or passed, 1 for differs or failed, and 2 if it could not be done.
int run(const std::vector<std::string>& words, const std::vector<Game>& games,
        const Environment& environment);

}  // namespace lockstep::cli
