#include "format/chunk_writer.hpp"

#include <fmt/format.h>
#include <zstd.h>

#include <lockstep/replay/header.hpp>
#include <lockstep/sim/fields.hpp>

namespace lockstep::detail {

void check_chunk_size(const ChunkKind& kind, ByteView payload) {
    if (payload.size() <= kind.max_raw_bytes) return;
    throw Error(fmt::format("a replay's {} chunk cannot hold {} bytes; the limit is {}",
                            chunk_name(kind.type), payload.size(), kind.max_raw_bytes));
}

ChunkWriter::ChunkWriter(Output output) : output_(std::move(output)) {
    output_(replay_magic);
    output_(to_bytes(replay_format_version));
}

void ChunkWriter::write(const ChunkKind& kind, Tick tick, ByteView payload) {
    check_chunk_size(kind, payload);
    Chunk chunk{.type = kind.type, .flags = kind.flags, .tick = tick};
    ByteView stored = payload;
    if (kind.zstd_level != 0) {
        compressed_.resize(ZSTD_compressBound(payload.size()));
        const std::size_t size = ZSTD_compress(compressed_.data(), compressed_.size(), payload.data(),
                                               payload.size(), kind.zstd_level);
        if (ZSTD_isError(size) == 0 && size < payload.size()) {
            stored = ByteView(compressed_).first(size);
            chunk.flags |= compressed_flag;
        }
    }
    chunk.raw_bytes = static_cast<std::uint32_t>(payload.size());
    chunk.stored_bytes = static_cast<std::uint32_t>(stored.size());
    chunk.checksum = chunk_checksum(stored);
    copy(chunk, stored);
}

void ChunkWriter::copy(Chunk chunk, ByteView stored) {
    chunk.offset = offset_;
    if (chunk.type != index_kind.type && chunk.type != end_kind.type) index_.add(chunk);
    output_(encode_chunk_header(chunk));
    output_(stored);
    offset_ = chunk.end();
}

void ChunkWriter::finish(Tick last_tick, Tick input_end) {
    index_.last_tick = last_tick;
    index_.input_end = input_end;
    const std::uint64_t index_offset = offset_;
    write(index_kind, last_tick, to_bytes(index_));
    write(end_kind, last_tick, to_bytes(index_offset));
}

}  // namespace lockstep::detail
