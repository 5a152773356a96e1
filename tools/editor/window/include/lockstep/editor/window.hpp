#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>

#include <lockstep/present/looks.hpp>
#include <lockstep/sim/game.hpp>

namespace lockstep::editor {

struct WindowOptions {
    /// The content. An empty or missing folder starts from the game's own.
    std::filesystem::path folder;
    /// Empty for the first.
    std::string level;
    std::shared_ptr<const present::Looks> looks;
    /// What `looks` were read from.
    ContentFiles looks_files;
    /// Asked on each frame. If it says yes, unsaved edits are kept for recovery and the window closes.
    std::function<bool()> interrupted;
};

/// Runs the editor until it is closed, and returns whether unsaved edits were kept for recovery. `game` must
/// have `rules`. Throws `Error` if there is no display, no such level, or the folder cannot be read.
bool run_window(const Game& game, const WindowOptions& options);

}  // namespace lockstep::editor
