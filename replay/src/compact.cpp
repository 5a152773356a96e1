#include "compact.hpp"

#include <algorithm>
#include <utility>

#include <lockstep/sim/fields.hpp>

#include "delta_cursor.hpp"
#include "format/chunk_writer.hpp"
#include "format/input_block.hpp"
#include "format/payloads.hpp"
#include "format/states.hpp"

namespace lockstep::detail {
namespace {

// A cut loses the block that it falls in, while each block of inputs costs a header and zstd's tables. So
// blocks start small, and grow with the file.
constexpr std::size_t first_block_hashes = 8;
constexpr std::size_t most_block_hashes = 256;
constexpr std::uint64_t first_block_inputs = 64;
constexpr std::uint64_t most_input_growth = 16;
constexpr std::uint64_t small_block_bytes = 2560;

class Compactor {
public:
    Compactor(const Replay& replay, const Excerpt& excerpt, AtomicFile& out)
        : replay_(replay),
          excerpt_(excerpt),
          header_(replay.header()),
          writer_([&out](ByteView bytes) { out.write(bytes); }),
          inputs_(replay),
          hashes_(replay),
          block_(header_.setup.players, header_.controls),
          next_input_(excerpt.from),
          input_end_(excerpt.to + excerpt.pending_inputs) {
        header_.from_snapshot = header_.from_snapshot || excerpt.from != header_.first_tick;
        header_.first_tick = excerpt.from;
        for (const ChunkKind& kind : {state_kind, scene_kind})
            deltas_.push_back({kind, TrackCursor(replay, kind.type)});
        for (const Track& track : replay.file()->index.tracks) {
            // A file cannot make portable a kind that is written anew.
            const ChunkKind* kind = find_kind(track.type);
            const std::uint32_t flags = kind != nullptr ? track.flags & kind->flags : track.flags;
            if (track.type == marker_kind.type && excerpt.markers) continue;
            if ((flags & portable_flag) != 0) portable_.emplace_back(replay, track.type);
        }
    }

    void run(const Progress& progress) {
        for (const auto& [kind, payload] : encode_header(header_))
            writer_.write(kind, excerpt_.from, payload);
        if (excerpt_.start)
            writer_.write(keyframe_kind, excerpt_.from, encode_keyframe(header_, *excerpt_.start));
        copy_looks();
        std::size_t count = first_block_hashes;
        for (Tick first = excerpt_.from;;) {
            const Tick last = write_hashes(first, count);
            copy_portable_chunks(last);
            copy_deltas(last);
            if (progress) progress(last - excerpt_.from, excerpt_.to - excerpt_.from);
            if (last == excerpt_.to) break;
            first = static_cast<Tick>(std::min<std::uint64_t>(next_hashed(last), excerpt_.to));
            count = std::min(count + count / 2, most_block_hashes);
        }
        while (next_input_ < input_end_) write_inputs();
        copy_portable_chunks(input_end_);
        copy_deltas(input_end_);
        writer_.finish(excerpt_.to, input_end_);
    }

private:
    std::uint64_t next_hashed(Tick tick) const { return later_hashed_tick(tick, header_.hash_interval); }

    /// Writes up to `count` hashes, after the inputs that lead to them. Returns the tick of the last.
    Tick write_hashes(Tick first, std::size_t count) {
        while (next_input_ < first) write_inputs();
        // Stopping where the written inputs do keeps those playable if a cut falls in the next block.
        const Tick limit = first == excerpt_.from ? first : std::min(excerpt_.to, next_input_);
        Tick last = first;
        payload_.clear();
        for (std::uint64_t tick = first; tick <= limit && count > 0; tick = next_hashed(last), --count) {
            last = static_cast<Tick>(tick);
            append_hash(payload_, *hashes_.at(last));
        }
        writer_.write(hash_kind, first, payload_);
        return last;
    }

    void write_inputs() {
        const Tick first = next_input_;
        block_.clear();
        while (next_input_ < input_end_ && block_.ticks() < block_inputs_ && !block_.full()) {
            block_.append(inputs_.at(next_input_++));
        }
        block_.encode(payload_);
        const std::uint64_t start = writer_.bytes_written();
        writer_.write(input_kind, first, payload_);

        const std::uint64_t bytes = writer_.bytes_written() - start;
        body_bytes_ += bytes + block_.ticks() * sizeof(Hash) / header_.hash_interval;
        const std::uint64_t budget = std::max(small_block_bytes, body_bytes_ / 2);
        block_inputs_ =
            std::clamp<std::uint64_t>(block_.ticks() * budget / bytes, 1, block_.ticks() * most_input_growth);
    }

    void copy_portable_chunks(Tick last) {
        for (; excerpt_.markers && next_marker_ < excerpt_.markers->size(); ++next_marker_) {
            const Marker& marker = (*excerpt_.markers)[next_marker_];
            if (marker.tick > last) break;
            writer_.write(marker_kind, marker.tick, encode_marker(marker));
        }
        for (TrackCursor& cursor : portable_) {
            for (; cursor.chunk() && cursor.chunk()->tick <= last; cursor.advance()) {
                const Chunk& chunk = *cursor.chunk();
                if (chunk.tick >= excerpt_.from && (chunk.flags & portable_flag) != 0) {
                    writer_.copy(chunk, cursor.stored());
                }
            }
        }
    }

    void copy_deltas(Tick last) {
        for (auto& [kind, cursor, base_dropped] : deltas_) {
            for (; cursor.chunk() && cursor.chunk()->tick <= last; cursor.advance()) {
                const Tick tick = cursor.chunk()->tick;
                if (tick < excerpt_.from) {
                    base_dropped = true;
                } else if (std::exchange(base_dropped, false)) {
                    writer_.write(kind, tick,
                                  StateEncoder().encode(tick, *DeltaCursor(replay_, kind.type).at(tick)));
                } else {
                    writer_.copy(*cursor.chunk(), cursor.stored());
                }
            }
        }
    }

    void copy_looks() {
        TrackCursor looks(replay_, looks_kind.type);
        if (looks.chunk())
            writer_.write(looks_kind, excerpt_.from,
                          looks.read([](ByteView files) { return Bytes(files.begin(), files.end()); }));
    }

    struct DeltaTrack {
        ChunkKind kind;
        TrackCursor cursor;
        bool base_dropped = false;
    };

    const Replay& replay_;
    const Excerpt& excerpt_;
    ReplayHeader header_;
    ChunkWriter writer_;
    InputCursor inputs_;
    HashCursor hashes_;
    std::vector<DeltaTrack> deltas_;
    std::vector<TrackCursor> portable_;
    InputBlock block_;
    Bytes payload_;
    std::size_t next_marker_ = 0;
    Tick next_input_;
    Tick input_end_;
    std::uint64_t block_inputs_ = first_block_inputs;
    /// Of the inputs so far and their hashes.
    std::uint64_t body_bytes_ = 0;
};

}  // namespace

void write_compact(const Replay& replay, const Excerpt& excerpt, AtomicFile& out, const Progress& progress) {
    Compactor(replay, excerpt, out).run(progress);
}

}  // namespace lockstep::detail
