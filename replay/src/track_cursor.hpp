#pragma once

#include <lockstep/sim/base/error.hpp>

#include "format/chunk_reader.hpp"
#include "replay_file.hpp"

namespace lockstep::detail {

/// Walks the chunks of one type in an open replay. Damage throws the `Error` that the user should see.
class TrackCursor {
public:
    /// Starts on the first chunk.
    TrackCursor(const Replay& replay, ChunkType type);

    /// The present chunk; nothing after the last.
    const std::optional<Chunk>& chunk() const { return chunk_; }
    void advance();
    /// Moves to the last chunk that starts at or before `tick`, which must exist.
    void seek(Tick tick);

    /// The present chunk's payload as it is in the file.
    ByteView stored();

    /// Returns `decode(payload)` for the present chunk. An `Error` from it counts as damage.
    template <class Decode>
    auto read(Decode decode) {
        return guarded(chunk_->offset, [&] { return decode(reader_.payload(*chunk_)); });
    }

private:
    template <class Action>
    auto guarded(std::uint64_t offset, Action action) -> decltype(action()) {
        try {
            return action();
        } catch (const Error& error) {
            replay_->fail(offset, error.what());
        }
    }

    std::optional<Chunk> find_from(std::uint64_t offset);

    std::shared_ptr<const ReplayFile> replay_;
    const Track* track_;
    ChunkReader reader_;
    std::optional<Chunk> chunk_;
};

}  // namespace lockstep::detail
