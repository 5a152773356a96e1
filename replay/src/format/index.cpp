#include "format/index.hpp"

#include <algorithm>

#include <fmt/format.h>

#include <lockstep/sim/base/error.hpp>

namespace lockstep::detail {
namespace {

constexpr std::size_t max_tracks = 64;

/// The least number of ticks between two entries. A seek starts from a keyframe, so each of those has one.
/// Other chunks are found by walking on from the entry before, which keeps the index small.
Tick index_stride(ChunkType type) { return type == keyframe_kind.type ? 1 : 1024; }

bool is_sound(const Track& track, std::uint64_t end) {
    const auto disordered = [](const IndexEntry& a, const IndexEntry& b) {
        return a.tick >= b.tick || a.offset >= b.offset;
    };
    return !track.entries.empty() && track.entries.back().offset <= track.last.offset &&
           track.last.offset < end && track.bytes < end &&
           std::adjacent_find(track.entries.begin(), track.entries.end(), disordered) == track.entries.end();
}

}  // namespace

const IndexEntry& Track::entry_for(Tick tick) const {
    const auto after = std::partition_point(entries.begin() + 1, entries.end(),
                                            [&](const IndexEntry& entry) { return entry.tick <= tick; });
    return *(after - 1);
}

const Track* ChunkIndex::find(ChunkType type) const {
    for (const Track& track : tracks) {
        if (track.type == type) return &track;
    }
    return nullptr;
}

void ChunkIndex::add(const Chunk& chunk) {
    const IndexEntry entry{chunk.tick, chunk.offset};
    auto track = std::find_if(tracks.begin(), tracks.end(),
                              [&](const Track& each) { return each.type == chunk.type; });
    if (track == tracks.end()) {
        if (tracks.size() == max_tracks)
            throw Error(fmt::format("there are over {} chunk types", max_tracks));
        track = tracks.insert(track, {.type = chunk.type, .entries = {entry}});
    } else if (chunk.tick < track->last.tick) {
        throw Error(fmt::format("the {} chunk of tick {} follows that of tick {}", chunk_name(chunk.type),
                                chunk.tick, track->last.tick));
    }
    if (chunk.tick - track->entries.back().tick >= index_stride(chunk.type)) track->entries.push_back(entry);
    track->flags |= chunk.flags;
    track->bytes += chunk.end() - chunk.offset;
    track->last = entry;
}

void ChunkIndex::check(Tick first_tick, std::uint64_t end) const {
    const bool sound =
        first_tick <= last_tick && last_tick <= input_end && input_end <= limits::last_tick &&
        tracks.size() <= max_tracks && find(hash_kind.type) != nullptr &&
        std::all_of(tracks.begin(), tracks.end(), [&](const Track& track) { return is_sound(track, end); });
    if (!sound) throw Error("the index does not fit the file");
}

}  // namespace lockstep::detail
