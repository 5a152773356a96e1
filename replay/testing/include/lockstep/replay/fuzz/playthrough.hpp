#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <vector>

#include <lockstep/replay/replay.hpp>

namespace lockstep {

namespace limits {
/// Fuzzing and shrinking hold a match's input in memory. This is over 18 hours at 15 Hz.
inline constexpr std::uint32_t playthrough_ticks = 1'000'000;
}  // namespace limits

/// All that decides a match, in a form that can be edited.
struct Playthrough {
    Setup setup;
    /// The first state, if it is not that of a new match.
    std::optional<Snapshot> snapshot;
    /// The hash that was recorded for `snapshot`.
    Hash snapshot_hash = 0;
    std::vector<TickInput> inputs;

    Tick first_tick() const { return snapshot ? snapshot->tick : 0; }
    /// The tick that the last input leads to.
    Tick last_tick() const { return first_tick() + static_cast<Tick>(inputs.size()); }
    /// The match before its first input. Throws `Error` if the game refuses the setup or the snapshot.
    std::unique_ptr<Simulation> start(const Game& game) const;
};

/// The setup and input of `replay`, pending input included. Throws `Error` if it is too long, or if `game`
/// has another name or other controls.
Playthrough read_playthrough(const Replay& replay, const GameInfo& game);

/// Plays it on `game`, and gives the replay, which is in memory. If the game fails, that ends with the input
/// that it failed on.
Replay record_playthrough(const Playthrough& play, const Game& game);
/// The same, as a file.
void record_playthrough(const Playthrough& play, const Game& game, const std::filesystem::path& path);

}  // namespace lockstep
