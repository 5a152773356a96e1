#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include <lockstep/replay/header.hpp>
#include <lockstep/sim/base/progress.hpp>

namespace lockstep {

struct RecorderOptions {
    /// `step` stores a keyframe on the multiples of this, if the game lists its fields. 0 stores none.
    std::uint32_t keyframe_interval_ticks = 0;
    /// Stores the state of every tick, as compressed differences, if the game lists its fields.
    bool states = false;
    /// Stores the scene of every tick, if the game has one, so that the replay can be watched without the
    /// game.
    bool scenes = false;
    /// Stored with the scenes.
    ContentFiles looks;
};

/// Writes a replay as the match is played, so that a crash loses nothing. See docs/reference/recording.md.
///
/// An earlier file at the path waits as NAME.previous until `close` succeeds. A failed write does what
/// `abandon` does, and throws an `Error` that says where the journal is.
class Recorder {
public:
    /// For a game's own loop. `first_hash` is that of the state at `header.first_tick`.
    Recorder(const std::filesystem::path& path, ReplayHeader header, Hash first_hash);

    /// Starts from the present state of `simulation`, which gives the header its first tick and schema. The
    /// state is stored if its tick is not 0, or if `header.from_snapshot` asks for it.
    Recorder(const std::filesystem::path& path, ReplayHeader header, const Simulation& simulation,
             const RecorderOptions& options = {});

    Recorder(Recorder&&) noexcept;
    Recorder& operator=(Recorder&&) noexcept;
    /// Without `close`, leaves the files as a crash would.
    ~Recorder();

    const ReplayHeader& header() const;
    /// The tick of the newest hash.
    Tick tick() const;

    /// Whether it is closed or abandoned, after which it takes nothing more.
    bool ended() const;

    /// Records `input`, steps on what was recorded, and records the hash and any keyframe or state that is
    /// due.
    Hash step(Simulation& simulation, const TickInput& input);

    /// Hands the input of `tick()` to the operating system. Step on the result, which is decoded from the
    /// recorded bytes. Input that is out of range throws `Error`, and recording can go on.
    const TickInput& add_input(const TickInput& input);
    /// Records the hash of the state that the last input led to.
    void add_hash(Hash hash);
    /// The same for a simulation that has stepped on that input, with all that `step` stores.
    Hash add_result(const Simulation& simulation);
    /// Stores the state of `tick()`, unless that tick already has a keyframe.
    void add_keyframe(const Snapshot& snapshot);
    /// Stores the state of `tick()` as its difference from the last, unless that tick already has one.
    void add_state(const Snapshot& snapshot);
    /// The same for the scene of `tick()`.
    void add_scene(const Scene& scene);
    /// Puts a marker on `tick()`. Throws `Error` past `limits::marker_bytes`.
    void mark(std::string_view name, std::string_view text = {});

    /// Replaces the journal with the compact file. An input that has no hash stays, as a pending input.
    void close(const Progress& progress = {});

    /// Ends a recording that failed: puts the earlier file back and keeps the journal as NAME.unfinished.
    /// Returns where the journal is; empty for a device or a pipe, or if the recording had already ended.
    std::filesystem::path abandon();
    /// As `abandon`, but removes the journal.
    void discard();

private:
    struct Journal;

    void add_what_every_tick_stores(const Simulation& simulation);

    std::unique_ptr<Journal> journal_;
};

}  // namespace lockstep
