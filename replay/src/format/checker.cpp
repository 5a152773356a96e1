#include "format/checker.hpp"

#include <fmt/format.h>

#include <lockstep/sim/fields.hpp>

#include "format/payloads.hpp"

namespace lockstep::detail {
namespace {

void expect_in_place(const Chunk& chunk, bool in_place) {
    if (in_place) return;
    throw Error(fmt::format("the {} chunk of tick {} is out of place", chunk_name(chunk.type), chunk.tick));
}

}  // namespace

ChunkChecker::ChunkChecker(const ReplayHeader& header, const Chunk& header_chunk)
    : header_(header),
      index_{.last_tick = header.first_tick, .input_end = header.first_tick},
      inputs_(header.setup.players, header.controls) {
    index_.add(header_chunk);
}

void ChunkChecker::add(const Chunk& chunk, ChunkReader& reader) {
    expect_in_place(chunk, chunk.type != header_kind.type);
    expect_in_place(chunk, (chunk.type == end_kind.type) == index_offset_.has_value());
    switch (chunk.type) {
        case input_kind.type:
            return add_inputs(chunk, reader.payload(chunk));
        case hash_kind.type:
            return add_hashes(chunk, reader.payload(chunk));
        case index_kind.type:
            if (from_bytes<ChunkIndex>(reader.payload(chunk)) != index_) {
                throw Error("the index does not agree with the chunks before it");
            }
            index_offset_ = chunk.offset;
            return;
        case end_kind.type:
            expect_in_place(chunk, from_bytes<std::uint64_t>(reader.payload(chunk)) == index_offset_);
            ended_ = true;
            return;
        default:
            return add_other(chunk, reader);
    }
}

void ChunkChecker::add_inputs(const Chunk& chunk, ByteView payload) {
    inputs_.decode(payload);
    expect_in_place(chunk,
                    chunk.tick == index_.input_end && inputs_.ticks() <= limits::last_tick - chunk.tick);
    index_.add(chunk);
    index_.input_end += inputs_.ticks();
    has_blocks_ |= inputs_.ticks() > 1;
}

void ChunkChecker::add_hashes(const Chunk& chunk, ByteView payload) {
    const std::size_t count = payload.size() / sizeof(Hash);
    if (count == 0 || payload.size() % sizeof(Hash) != 0) throw Error("a HASH chunk holds no whole hashes");
    const std::uint64_t due =
        has_hash() ? later_hashed_tick(index_.last_tick, header_.hash_interval) : header_.first_tick;
    const bool early = has_hash() && count == 1 && chunk.tick > index_.last_tick && chunk.tick < due;
    const std::uint64_t last =
        count == 1 ? chunk.tick : later_hashed_tick(chunk.tick, header_.hash_interval, count - 1);
    expect_in_place(chunk, !hashes_ended_ && (chunk.tick == due || early) && last <= index_.input_end);
    index_.add(chunk);
    index_.last_tick = static_cast<Tick>(last);
    hashes_ended_ = early;
    has_blocks_ |= count > 1;
}

void ChunkChecker::add_other(const Chunk& chunk, ChunkReader& reader) {
    // Keyframes stay compressed, or opening would take as long as reading them all.
    reader.stored(chunk);
    expect_in_place(chunk, chunk.tick >= header_.first_tick && chunk.tick <= index_.input_end);
    if (chunk.type == marker_kind.type) decode_marker(chunk.tick, reader.payload(chunk));
    if (chunk.type == keyframe_kind.type || chunk.type == state_kind.type || chunk.type == scene_kind.type) {
        const Track* earlier = index_.find(chunk.type);
        expect_in_place(chunk, earlier == nullptr || chunk.tick > earlier->last.tick);
    }
    index_.add(chunk);
}

}  // namespace lockstep::detail
