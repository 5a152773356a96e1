#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <lockstep/replay/header.hpp>
#include <lockstep/sim/base/progress.hpp>

namespace lockstep {

namespace detail {
struct ReplayFile;
}

struct OpenOptions {
    /// Opens a closed file by its index alone; damage then throws when the damaged part is read.
    bool trust_index = false;
    /// Takes the part before any damage, with a warning. This overrides `trust_index`.
    bool salvage = false;
    /// In bytes.
    Progress progress;
};

/// Bytes in the file by kind, chunk headers included. The parts add up to `total`.
struct ReplaySizes {
    std::uint64_t header = 0;
    std::uint64_t inputs = 0;
    std::uint64_t hashes = 0;
    std::uint64_t keyframes = 0;
    std::uint64_t states = 0;
    /// With their looks.
    std::uint64_t scenes = 0;
    std::uint64_t markers = 0;
    /// The index, unknown chunks, and whatever follows the intact part.
    std::uint64_t other = 0;
    std::uint64_t total = 0;
};

/// An open replay file. Copies share the file, and may be used from different threads.
class Replay {
public:
    /// Checks the whole file. A journal, which a crash leaves, gives its intact part and a `warning`. Damage,
    /// a closed file that is cut short, or a file with no intact hash throws `Error`.
    explicit Replay(const std::filesystem::path& path, const OpenOptions& options = {});
    /// The same for the bytes of such a file. Messages and `path` call it `name`.
    Replay(Bytes bytes, const std::filesystem::path& name, const OpenOptions& options = {});

    const std::filesystem::path& path() const;
    std::uint32_t format_version() const;
    const ReplayHeader& header() const;

    Tick first_tick() const { return header().first_tick; }
    /// The tick of the last hash.
    Tick last_tick() const;
    /// The number of steps that the hashes cover.
    std::uint32_t ticks() const { return last_tick() - first_tick(); }
    /// Inputs from `last_tick()` on, which no hash follows. At most `header().hash_interval`, so usually 0
    /// or 1.
    std::uint32_t pending_inputs() const;
    /// The tick after the last input, pending ones included.
    Tick input_end() const { return last_tick() + pending_inputs(); }

    /// Whether the file was closed and is whole.
    bool complete() const;
    /// Whether `OpenOptions::salvage` stopped at damage.
    bool damaged() const;
    /// For the user, naming the file: why it is not complete. Empty if it is.
    const std::string& warning() const;
    ReplaySizes sizes() const;

    /// Whether `tick` is in the replay and has a stored hash.
    bool has_hash(Tick tick) const;
    /// The last tick up to `tick` that has one, and so can show whether play has gone as it was recorded.
    Tick last_hashed_tick(Tick tick) const {
        while (tick > first_tick() && !has_hash(tick)) --tick;
        return tick;
    }
    /// The first from `tick` on that has one.
    Tick next_hashed_tick(Tick tick) const {
        while (tick < last_tick() && !has_hash(tick)) ++tick;
        return tick;
    }
    /// How many of the ticks after `tick` have one.
    std::uint32_t hashes_after(Tick tick) const;
    /// Random access. A `HashCursor` is faster for many ticks.
    std::optional<Hash> hash(Tick tick) const;
    /// Random access. An `InputCursor` is faster for many ticks. Throws `Error` if there is no such input.
    TickInput input(Tick tick) const;

    /// In rising order.
    const std::vector<Tick>& keyframe_ticks() const;
    /// The stored state, unchecked against the hashes. Throws `Error` if `tick` has no keyframe.
    Snapshot keyframe(Tick tick) const;

    /// Whether it was recorded with the state of every tick, which a `StateCursor` reads.
    bool has_states() const;
    /// Whether it stores scenes, which a `SceneCursor` reads.
    bool has_scenes() const;

    /// Reads all markers, in order of time.
    std::vector<Marker> markers() const;

    /// For the parts of the library that read chunks.
    explicit Replay(std::shared_ptr<const detail::ReplayFile> file) : file_(std::move(file)) {}
    const std::shared_ptr<const detail::ReplayFile>& file() const { return file_; }

private:
    std::shared_ptr<const detail::ReplayFile> file_;
};

/// Reads inputs a block at a time. Any order works; rising order is the fast one.
class InputCursor {
public:
    explicit InputCursor(const Replay& replay);
    /// Gives commands as `game` takes them now. `at` then throws `Error` for one that it no longer can.
    InputCursor(const Replay& replay, const GameInfo& game);
    InputCursor(InputCursor&&) noexcept;
    InputCursor& operator=(InputCursor&&) noexcept;
    ~InputCursor();

    /// The input of `tick`, pending ones included, until the next call. Throws `Error` if there is none.
    const TickInput& at(Tick tick);

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// Reads hashes a block at a time. Any order works; rising order is the fast one.
class HashCursor {
public:
    explicit HashCursor(const Replay& replay);
    HashCursor(HashCursor&&) noexcept;
    HashCursor& operator=(HashCursor&&) noexcept;
    ~HashCursor();

    /// The hash of `tick`, if one is stored.
    std::optional<Hash> at(Tick tick);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace lockstep
