#pragma once

#include <functional>

#include "format/index.hpp"

namespace lockstep::detail {

/// Frames, compresses and indexes the chunks of a new file.
class ChunkWriter {
public:
    using Output = std::function<void(ByteView)>;

    /// Writes the magic and the version.
    explicit ChunkWriter(Output output);

    /// Compresses if that saves bytes. Throws `Error`, writing nothing, past the kind's size limit.
    void write(const ChunkKind& kind, Tick tick, ByteView payload);
    /// Writes a chunk of another file as it is.
    void copy(Chunk chunk, ByteView stored);
    /// Writes the index and the end.
    void finish(Tick last_tick, Tick input_end);

    std::uint64_t bytes_written() const { return offset_; }

private:
    Output output_;
    std::uint64_t offset_ = prologue_bytes;
    ChunkIndex index_;
    Bytes compressed_;
};

/// Throws `Error` if a chunk of `kind` cannot hold `payload`.
void check_chunk_size(const ChunkKind& kind, ByteView payload);

}  // namespace lockstep::detail
