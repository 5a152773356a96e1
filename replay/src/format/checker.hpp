#pragma once

#include <optional>

#include <lockstep/replay/header.hpp>

#include "format/chunk_reader.hpp"
#include "format/index.hpp"
#include "format/input_block.hpp"

namespace lockstep::detail {

/// Takes the chunks that follow a file's header, in order, and indexes those that are sound.
class ChunkChecker {
public:
    ChunkChecker(const ReplayHeader& header, const Chunk& header_chunk);

    /// Throws `Error` with the cause if `chunk` is damaged or out of place, and the index is then as it was.
    void add(const Chunk& chunk, ChunkReader& reader);

    const ChunkIndex& index() const { return index_; }
    bool has_hash() const { return index_.find(hash_kind.type) != nullptr; }
    bool ended() const { return ended_; }
    /// Whether the chunks so far are those of a closed file. A journal has one tick in each, and no index.
    bool was_closed() const { return has_blocks_ || index_offset_; }

private:
    void add_inputs(const Chunk& chunk, ByteView payload);
    void add_hashes(const Chunk& chunk, ByteView payload);
    void add_other(const Chunk& chunk, ChunkReader& reader);

    const ReplayHeader& header_;
    ChunkIndex index_;
    InputBlock inputs_;
    /// A hash off the interval is the last one.
    bool hashes_ended_ = false;
    std::optional<std::uint64_t> index_offset_;
    bool has_blocks_ = false;
    bool ended_ = false;
};

}  // namespace lockstep::detail
