#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>

#include <lockstep/present/looks.hpp>
#include <lockstep/viewer/playback.hpp>

namespace lockstep::viewer {

struct WindowOptions {
    /// What to call the second side, if there is one.
    std::string second_name;
    /// Asked on each frame; true closes the window.
    std::function<bool()> interrupted;
    /// Told before a branch is saved, which can take as long as simulating the replay.
    std::function<void()> on_saving;
    /// Told of each branch that is saved.
    std::function<void(const std::filesystem::path&)> on_saved;
};

/// Shows `playback` until the user quits, and then saves any branch that is still open. Throws `Error` if
/// there is no display, or if that branch cannot be saved.
void run_window(Playback playback, const std::shared_ptr<const present::Looks>& looks,
                const WindowOptions& options = {});

}  // namespace lockstep::viewer
