#include "format/chunk_reader.hpp"

#include <algorithm>

#include <zstd.h>

#include <lockstep/sim/base/error.hpp>

#include "format/frame_size.hpp"

namespace lockstep::detail {
namespace {

/// Small chunks and their headers lie together, so one read serves many.
constexpr std::uint64_t read_ahead_bytes = 16 << 10;

}  // namespace

std::optional<Chunk> ChunkReader::chunk_at(std::uint64_t offset) {
    if (offset > end_ || end_ - offset < chunk_header_bytes) return std::nullopt;
    const Chunk chunk = decode_chunk_header(bytes_at(offset, chunk_header_bytes), offset);
    if (chunk.end() > end_) return std::nullopt;
    return chunk;
}

ByteView ChunkReader::stored(const Chunk& chunk) {
    const ByteView bytes = bytes_at(chunk.offset + chunk_header_bytes, chunk.stored_bytes);
    if (chunk_checksum(bytes) != chunk.checksum) {
        throw Error("the " + chunk_name(chunk.type) + " chunk fails its checksum");
    }
    return bytes;
}

ByteView ChunkReader::payload(const Chunk& chunk) {
    const ByteView bytes = stored(chunk);
    if ((chunk.flags & compressed_flag) == 0) return bytes;
    if (stated_size(bytes) == chunk.raw_bytes && could_decompress_to(bytes, chunk.raw_bytes)) {
        raw_.resize(chunk.raw_bytes);
        if (ZSTD_decompress(raw_.data(), raw_.size(), bytes.data(), bytes.size()) == raw_.size()) return raw_;
    }
    throw Error("the " + chunk_name(chunk.type) + " chunk does not decompress to the size that it states");
}

ByteView ChunkReader::bytes_at(std::uint64_t offset, std::size_t size) {
    if (offset < window_offset_ || offset + size > window_offset_ + window_bytes_) {
        window_bytes_ = 0;  // in case the read fails
        window_.resize(std::max(size, static_cast<std::size_t>(std::min(read_ahead_bytes, end_ - offset))));
        file_->read_at(offset, window_);
        window_offset_ = offset;
        window_bytes_ = window_.size();
    }
    return ByteView(window_).subspan(static_cast<std::size_t>(offset - window_offset_), size);
}

}  // namespace lockstep::detail
