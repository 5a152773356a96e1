#pragma once

#include <optional>
#include <string>

#include <lockstep/replay/bisect/step.hpp>
#include <lockstep/replay/replay.hpp>

namespace lockstep {

/// How a field came to have its value.
struct LastChange {
    /// The first tick on which it had that value, and has kept it since. Nothing if it had it from the start.
    std::optional<Tick> tick;
    /// As text. Nothing if the field was not there.
    std::optional<std::string> before;
    std::optional<std::string> value;
    /// The last system that changed it on that tick.
    std::string system;
    SourcePlace place;
    /// The write is side A's.
    Culprit culprit;
    /// The first tick that was looked at whose hash is not the recorded one.
    std::optional<Tick> leaves_recording_at;
};

/// Finds the last change to the field at `path` up to `tick`. A game in a process of its own is watched with
/// a debugger. Throws `Error` if the game cannot play that far, or the path names no single field on that
/// tick.
LastChange last_change(const Replay& replay, const Game& game, Tick tick, const std::string& path,
                       const Progress& progress = {});

}  // namespace lockstep
