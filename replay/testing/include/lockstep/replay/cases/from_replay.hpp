#pragma once

#include <filesystem>

#include <lockstep/replay/cases/case.hpp>
#include <lockstep/replay/replay.hpp>

namespace lockstep {

struct DraftOptions {
    /// Puts the input in the case as CSV, so that it needs no replay and checks no hashes.
    bool inline_input = false;
    /// In ticks.
    Progress progress;
};

/// A first draft of a case that will be at `path`, for the replay at `replay_path`. It expects what the match
/// did on the present content: its outcome, its events, and the last values of its globals or its struct.
/// Throws `Error` if the game cannot play the replay to its end.
Case case_from_replay(const std::filesystem::path& replay_path, const Game& game,
                      const std::filesystem::path& path, const DraftOptions& options = {});

}  // namespace lockstep
