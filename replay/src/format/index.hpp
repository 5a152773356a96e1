#pragma once

#include <vector>

#include <lockstep/sim/fields/list.hpp>

#include "format/chunk.hpp"

namespace lockstep::detail {

struct IndexEntry {
    Tick tick = 0;
    std::uint64_t offset = 0;

    friend bool operator==(const IndexEntry&, const IndexEntry&) = default;
    LOCKSTEP_FIELDS(tick, offset)
};

/// Where the chunks of one type are.
struct Track {
    ChunkType type = 0;
    /// Set if any of the chunks has it.
    std::uint32_t flags = 0;
    std::uint64_t bytes = 0;
    IndexEntry last;
    /// The first chunk, and then one for each stretch of ticks.
    std::vector<IndexEntry> entries;

    /// The last entry at or before `tick`, or else the first.
    const IndexEntry& entry_for(Tick tick) const;

    friend bool operator==(const Track&, const Track&) = default;
    LOCKSTEP_FIELDS(type, flags, bytes, last, entries)
};

/// All that is kept in memory about the body of a replay.
struct ChunkIndex {
    /// The tick of the last hash.
    Tick last_tick = 0;
    /// The tick after the last input.
    Tick input_end = 0;
    std::vector<Track> tracks;

    /// Null if there is no such chunk.
    const Track* find(ChunkType type) const;
    /// Throws `Error`, changing nothing, if `chunk` is out of order or one type too many.
    void add(const Chunk& chunk);
    /// Throws `Error` unless an index read from a file can be followed safely, within `end` bytes.
    void check(Tick first_tick, std::uint64_t end) const;

    friend bool operator==(const ChunkIndex&, const ChunkIndex&) = default;
    LOCKSTEP_FIELDS(last_tick, input_end, tracks)
};

}  // namespace lockstep::detail
