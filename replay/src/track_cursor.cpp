#include "track_cursor.hpp"

namespace lockstep::detail {

TrackCursor::TrackCursor(const Replay& replay, ChunkType type)
    : replay_(replay.file()), track_(replay_->index.find(type)), reader_(*replay_->file, replay_->size) {
    if (track_ != nullptr) chunk_ = find_from(track_->entries.front().offset);
}

void TrackCursor::advance() { chunk_ = find_from(chunk_->end()); }

void TrackCursor::seek(Tick tick) {
    if (track_ != nullptr) {
        const IndexEntry& entry = track_->entry_for(tick);
        if (!chunk_ || chunk_->tick > tick || chunk_->offset < entry.offset) chunk_ = find_from(entry.offset);
    }
    if (!chunk_ || chunk_->tick > tick) replay_->fail(replay_->size, "the index leads to no chunk");
    while (chunk_->tick < tick) {
        const std::optional<Chunk> next = find_from(chunk_->end());
        if (!next || next->tick > tick) break;
        chunk_ = next;
    }
}

ByteView TrackCursor::stored() {
    return guarded(chunk_->offset, [&] { return reader_.stored(*chunk_); });
}

std::optional<Chunk> TrackCursor::find_from(std::uint64_t offset) {
    while (offset <= track_->last.offset) {
        const std::optional<Chunk> chunk = guarded(offset, [&] { return reader_.chunk_at(offset); });
        if (!chunk) replay_->fail(offset, "a chunk runs past the end");
        if (chunk->type == track_->type) return chunk;
        offset = chunk->end();
    }
    return std::nullopt;
}

}  // namespace lockstep::detail
