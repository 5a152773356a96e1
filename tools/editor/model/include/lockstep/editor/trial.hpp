#pragma once

#include <filesystem>
#include <string>

#include <lockstep/replay/regression/compare.hpp>
#include <lockstep/sim/math/vector.hpp>

namespace lockstep::editor {

/// What the last recording does on the content as it stands.
struct Rerun {
    Regression result;
    /// One line, such as "differs at tick 31 (0:02.06), in system `weapons` (weapons.cpp:90)", and the lines
    /// below it.
    std::string headline;
    std::vector<std::string> details;
    /// Where the entities that differ were on that tick.
    std::vector<Vec2> places;
};

/// Plays `recording` on `content`. Content that cannot be played gives a headline that says why. It shares
/// nothing, so it may run on another thread, and `progress` may throw to stop it.
Rerun rerun(const Game& game, const std::filesystem::path& recording, const ContentFiles& content,
            const Progress& progress = {});

/// Keeps a recording as NAME.case.toml and NAME.replay in `folder`, as `content` plays it, with expectations
/// drafted from what happens. The case takes its content from `content_folder`. Returns the case's path, and
/// throws `Error` rather than replace a file.
std::filesystem::path save_as_case(const Game& game, const std::filesystem::path& recording,
                                   const ContentFiles& content, const std::filesystem::path& content_folder,
                                   const std::filesystem::path& folder, const std::string& name);

}  // namespace lockstep::editor
