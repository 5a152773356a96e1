#pragma once

/// The payloads of header, hash, keyframe and marker chunks. Decoding throws `Error` on bad data.

#include <utility>
#include <vector>

#include <lockstep/replay/header.hpp>

#include "format/chunk.hpp"

namespace lockstep::detail {

/// The tick `steps` hashes after that of `tick`, for `steps` of 1 or more.
constexpr std::uint64_t later_hashed_tick(Tick tick, std::uint32_t interval, std::uint64_t steps = 1) {
    return (tick / interval + steps) * interval;
}

using HeaderChunks = std::vector<std::pair<ChunkKind, Bytes>>;

/// The chunks with which a replay starts.
HeaderChunks encode_header(const ReplayHeader& header);

void append_hash(Bytes& payload, Hash hash);

/// `header` decides whether the schema is stored too.
Bytes encode_keyframe(const ReplayHeader& header, const Snapshot& snapshot);
Snapshot decode_keyframe(const ReplayHeader& header, Tick tick, ByteView payload);

Bytes encode_marker(const Marker& marker);
Marker decode_marker(Tick tick, ByteView payload);

}  // namespace lockstep::detail
