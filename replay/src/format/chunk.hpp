#pragma once

/// The framing of a replay file. See docs/reference/replay-format.md.

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include <lockstep/replay/limits.hpp>
#include <lockstep/sim/base/types.hpp>

namespace lockstep::detail {

inline constexpr std::array<std::uint8_t, 8> replay_magic{0x89, 'L', 'S', 'R', '\r', '\n', 0x1a, '\n'};
inline constexpr std::array<std::uint8_t, 8> bundle_magic{0x89, 'L', 'S', 'B', '\r', '\n', 0x1a, '\n'};
/// The magic and the format version.
inline constexpr std::uint32_t prologue_bytes = 12;
inline constexpr std::uint32_t chunk_header_bytes = 28;

/// Four letters, the first in the lowest byte.
using ChunkType = std::uint32_t;

constexpr ChunkType chunk_type(std::string_view letters) {
    ChunkType type = 0;
    for (int i = 3; i >= 0; --i) type = type << 8 | static_cast<std::uint8_t>(letters[i]);
    return type;
}

/// The letters of `type`, with `?` for those that cannot be printed.
std::string chunk_name(ChunkType type);

/// A reader that does not know the type must refuse the file.
inline constexpr std::uint32_t required_flag = 1;
inline constexpr std::uint32_t compressed_flag = 2;
/// The chunk speaks only of its own tick, so it may be copied unread into a trimmed file.
inline constexpr std::uint32_t portable_flag = 4;

struct ChunkKind {
    ChunkType type = 0;
    std::uint32_t flags = 0;
    std::uint32_t max_raw_bytes = limits::chunk_bytes;
    /// 0 for no compression.
    int zstd_level = 0;
};

inline constexpr ChunkKind header_kind{chunk_type("HEAD"), required_flag, limits::header_bytes, 9};
/// It follows the header, if the game has any.
inline constexpr ChunkKind revisions_kind{chunk_type("REVS"), 0, 64U << 10, 0};
/// It is empty, and comes next if the schema has floats and the hashes take all NaNs for one.
inline constexpr ChunkKind nans_kind{chunk_type("NANS"), 0, 0, 0};
/// It comes next if the game's commands have field lists.
inline constexpr ChunkKind commands_kind{chunk_type("CMDS"), 0, limits::header_bytes, 9};
inline constexpr ChunkKind input_kind{chunk_type("INPT"), required_flag, 32U << 20, 15};
inline constexpr ChunkKind hash_kind{chunk_type("HASH"), required_flag, 64U << 10, 0};
/// Keyframes are compressed once, between two ticks of a live match.
inline constexpr ChunkKind keyframe_kind{chunk_type("KEYF"), portable_flag, limits::chunk_bytes, 1};
/// The payloads of these two are compressed already, each against the one before it.
inline constexpr ChunkKind state_kind{chunk_type("STAT"), 0, limits::chunk_bytes, 0};
inline constexpr ChunkKind scene_kind{chunk_type("SCEN"), 0, limits::chunk_bytes, 0};
inline constexpr ChunkKind looks_kind{chunk_type("LOOK"), 0, limits::header_bytes, 9};
inline constexpr ChunkKind marker_kind{chunk_type("MARK"), portable_flag, limits::marker_bytes + 8, 1};
inline constexpr ChunkKind index_kind{chunk_type("INDX"), 0, 256U << 20, 3};
inline constexpr ChunkKind end_kind{chunk_type("DONE"), 0, 8, 0};

/// A kind that is listed here and portable is indexed, checked for order, compacted and trimmed.
inline constexpr std::array known_kinds{header_kind, revisions_kind, input_kind,   hash_kind,   keyframe_kind,
                                        state_kind,  scene_kind,     looks_kind,   marker_kind, index_kind,
                                        end_kind,    nans_kind,      commands_kind};

/// Null for an unknown type.
const ChunkKind* find_kind(ChunkType type);

/// A chunk's header, and where it is.
struct Chunk {
    ChunkType type = 0;
    std::uint32_t flags = 0;
    Tick tick = 0;
    std::uint32_t stored_bytes = 0;
    std::uint32_t raw_bytes = 0;
    std::uint32_t checksum = 0;
    std::uint64_t offset = 0;

    std::uint64_t end() const { return offset + chunk_header_bytes + stored_bytes; }
};

std::uint32_t chunk_checksum(ByteView bytes);

std::array<std::uint8_t, chunk_header_bytes> encode_chunk_header(const Chunk& chunk);
/// Throws `Error` if the checksum is wrong or a size is out of bounds.
Chunk decode_chunk_header(ByteView bytes, std::uint64_t offset);

}  // namespace lockstep::detail
