#pragma once

#include <filesystem>
#include <optional>

#include <lockstep/replay/replay.hpp>

namespace lockstep {

struct TrimOptions {
    /// The first and the last state to keep; by default, the replay's own. Both need a stored hash.
    std::optional<Tick> from;
    std::optional<Tick> to;
    /// Whether pending inputs stay when `to` is not given.
    bool keep_pending_input = true;
    /// In ticks: once through the search for the state at `from`, if there is one, and once through the copy.
    Progress progress;
};

/// Whether `trim` has to simulate: when `from` is past the first tick and has no stored state.
bool trim_needs_game(const Replay& replay, const TrimOptions& options);

/// Writes a part of `replay` as a closed file, with its tick numbers, markers and states. `out` may be the
/// replay's own file. If it throws `Error`, any file at `out` is as it was.
void trim(const Replay& replay, const std::filesystem::path& out, const TrimOptions& options = {},
          const Game* game = nullptr);

}  // namespace lockstep
