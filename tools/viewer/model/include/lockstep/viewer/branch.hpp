#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <vector>

#include <lockstep/replay/replay.hpp>
#include <lockstep/sim/scene.hpp>
#include <lockstep/viewer/input_track.hpp>

namespace lockstep::viewer {

/// A match that leaves a replay at some tick and goes on with other input. `Playback::take_control` makes it.
class Branch {
public:
    /// `simulation` is at a tick of `input`. `verified` says that the game gives the recorded hashes so far.
    Branch(const InputTrack& input, std::vector<Marker> markers, Game game,
           std::unique_ptr<Simulation> simulation, bool verified);

    /// Where it left the replay.
    Tick fork_tick() const { return fork_tick_; }
    Tick tick() const { return fork_tick_ + static_cast<Tick>(inputs_.size()); }
    Hash hash() const { return hashes_.back(); }
    const Game& game() const { return game_; }
    const Simulation& simulation() const { return *simulation_; }
    /// Of `tick()`; empty if the game has none.
    const Scene& scene() const { return scene_; }

    /// What the replay has for `tick()`, for the players who are not taken over; past its end, all at rest.
    TickInput recorded_input();
    /// Throws `Error` if the input is out of range. Once the game has failed, only `save` is of use.
    void step(const TickInput& input);

    /// Writes the replay's inputs and markers before `fork_tick()`, then the new inputs, with any that the
    /// game failed on. Unless that part is verified, it is simulated again. Throws `Error` if `path` is the
    /// replay's own. Progress is in ticks, and may throw to stop it, which leaves no file.
    void save(const std::filesystem::path& path, const Progress& progress = {}) const;

private:
    const ReplayHeader& header() const { return before_->replay().header(); }

    /// What it has branched off.
    std::unique_ptr<const InputTrack> before_;
    InputTrack::Cursor recorded_{*before_};
    std::vector<Marker> markers_;
    Game game_;
    std::unique_ptr<Simulation> simulation_;
    bool verified_;
    /// The input on which the game failed.
    std::optional<TickInput> fatal_input_;
    Tick fork_tick_;
    std::vector<TickInput> inputs_;
    /// From `fork_tick_` on.
    std::vector<Hash> hashes_;
    Scene scene_;
};

}  // namespace lockstep::viewer
