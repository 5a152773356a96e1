#pragma once

#include <filesystem>

#include <lockstep/replay/replay.hpp>

namespace lockstep {

struct UpdateOptions {
    /// The present content, if it is not the game's own.
    ContentFiles content;
    /// In ticks.
    Progress progress;
    /// Laid over the replay's own.
    std::map<std::string, std::string> overrides;
};

/// Writes to `out` a closed recording of what `present` makes of the input of `replay`, played as
/// `check_replay` plays it. Markers, names, the hash interval, keyframe ticks and the kinds of stored data
/// carry over. If it throws, as it does `StepError` when the game fails, any file at `out` is as it was.
void rerecord(const Replay& replay, const Game& present, const std::filesystem::path& out,
              const UpdateOptions& options = {});

/// Accepts the present play: `rerecord` onto the replay's own file. Returns false, with the file untouched,
/// if only the build's identity would change. A damaged file is an `Error`.
bool update_replay(const Replay& replay, const Game& present, const UpdateOptions& options = {});

/// Gives the input of each tick of `replay` for the controls that `game` has now, by name, until its next
/// call. Throws `Error` if the replay has a value that the game no longer takes, or no state to start from.
std::function<const TickInput&(Tick, const Simulation&)> present_inputs(const Replay& replay,
                                                                        const GameInfo& game);

}  // namespace lockstep
