#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include <lockstep/present/looks.hpp>
#include <lockstep/viewer/playback.hpp>

namespace lockstep::viewer {

struct WindowOptions {
    /// What to call the second side, if there is one.
    std::string second_name;
    /// The program that has the commands `why`, `trim`, `case` and `render`. Without it, the viewer lacks
    /// those.
    std::string tool;
    /// What each of them needs to find the game, such as `--exec` with its command, and what `render` needs
    /// too.
    std::vector<std::string> game_options;
    std::vector<std::string> render_options;
    /// Asked on each frame; true closes the window.
    std::function<bool()> interrupted;
    /// Told before a branch is saved, which can take as long as simulating the replay.
    std::function<void()> on_saving;
    /// Told of each branch and each edit that is saved.
    std::function<void(const std::filesystem::path&)> on_saved;
};

/// Shows `playback` until the user quits, and then saves any branch or edit that is not saved yet. Throws
/// `Error` if there is no display, or if that fails.
void run_window(Playback playback, const std::shared_ptr<const present::Looks>& looks,
                const WindowOptions& options = {});

}  // namespace lockstep::viewer
