#pragma once

#include <optional>

#include <lockstep/platform/file.hpp>

#include "format/chunk.hpp"

namespace lockstep::detail {

/// Reads chunks through a buffer of its own. Errors give only the cause; views last until the next call.
class ChunkReader {
public:
    ChunkReader(const platform::File& file, std::uint64_t end) : file_(&file), end_(end) {}

    /// Nothing if the data ends before the chunk does.
    std::optional<Chunk> chunk_at(std::uint64_t offset);
    /// The payload as it is in the file, checked against its checksum.
    ByteView stored(const Chunk& chunk);
    /// The payload, checked and decompressed.
    ByteView payload(const Chunk& chunk);
    /// The range must lie before the end.
    ByteView bytes_at(std::uint64_t offset, std::size_t size);

private:
    const platform::File* file_;
    std::uint64_t end_;
    std::uint64_t window_offset_ = 0;
    std::size_t window_bytes_ = 0;
    Bytes window_;
    Bytes raw_;
};

}  // namespace lockstep::detail
