#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include <lockstep/replay/recorder.hpp>
#include <lockstep/viewer/input_track.hpp>

namespace lockstep::viewer {

/// Writes a track's input as a new replay, a tick at a time. It plays the match from its start, so the file
/// is what a fresh run of that input gives. If it ends before it is done, it leaves no file.
class Rerecording {
public:
    struct Plan {
        InputTrack input;
        /// In order of time.
        std::vector<Marker> markers;
        /// The last tick to reach. One more input is kept as pending, if the track has it.
        Tick last_tick = 0;
        /// If it is set, it gives the hash of each tick, and nothing is simulated.
        std::function<Hash(Tick)> known_hash = {};
    };

    /// Throws `Error` if `path` is the replay's own, or cannot be written.
    Rerecording(Plan plan, const Game& game, const std::filesystem::path& path);
    Rerecording(const Rerecording&) = delete;
    Rerecording& operator=(const Rerecording&) = delete;
    ~Rerecording();

    bool done() const { return recorder_.ended(); }
    Tick ticks_done() const { return recorder_.tick() - recorder_.header().first_tick; }
    Tick ticks() const { return plan_.last_tick - recorder_.header().first_tick; }
    /// Records one tick, or closes the file. If the game fails, the file ends with the input that it failed
    /// on.
    void work();

private:
    Plan plan_;
    InputTrack::Cursor inputs_{plan_.input};
    std::unique_ptr<Simulation> simulation_;
    Recorder recorder_;
    std::size_t next_marker_ = 0;
};

}  // namespace lockstep::viewer
