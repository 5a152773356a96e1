#include "format/chunk.hpp"

#include <fmt/format.h>

#include <lockstep/sim/base/error.hpp>
#include <lockstep/sim/fields/hasher.hpp>
#include <lockstep/sim/fields/source.hpp>

namespace lockstep::detail {
namespace {

constexpr std::size_t checked_header_bytes = chunk_header_bytes - 4;

}  // namespace

std::string chunk_name(ChunkType type) {
    std::string name;
    for (int shift = 0; shift < 32; shift += 8) {
        const auto letter = static_cast<std::uint8_t>(type >> shift);
        name += letter >= ' ' && letter <= '~' ? static_cast<char>(letter) : '?';
    }
    return name;
}

const ChunkKind* find_kind(ChunkType type) {
    for (const ChunkKind& kind : known_kinds) {
        if (kind.type == type) return &kind;
    }
    return nullptr;
}

std::uint32_t chunk_checksum(ByteView bytes) { return static_cast<std::uint32_t>(hash_bytes(bytes)); }

std::array<std::uint8_t, chunk_header_bytes> encode_chunk_header(const Chunk& chunk) {
    std::array<std::uint8_t, chunk_header_bytes> bytes{};
    std::uint8_t* next = bytes.data();
    for (const std::uint32_t word :
         {chunk.type, chunk.flags, chunk.tick, chunk.stored_bytes, chunk.raw_bytes, chunk.checksum}) {
        store_little(next, word);
        next += sizeof word;
    }
    store_little(next, chunk_checksum(ByteView(bytes).first(checked_header_bytes)));
    return bytes;
}

Chunk decode_chunk_header(ByteView bytes, std::uint64_t offset) {
    Source source(bytes);
    Chunk chunk{.offset = offset};
    for (std::uint32_t* word :
         {&chunk.type, &chunk.flags, &chunk.tick, &chunk.stored_bytes, &chunk.raw_bytes, &chunk.checksum}) {
        *word = source.get<std::uint32_t>();
    }
    if (source.get<std::uint32_t>() != chunk_checksum(bytes.first(checked_header_bytes))) {
        throw Error("a chunk's header fails its checksum");
    }
    const ChunkKind* kind = find_kind(chunk.type);
    const std::uint32_t limit = kind != nullptr ? kind->max_raw_bytes : limits::chunk_bytes;
    if (chunk.raw_bytes > limit) {
        throw Error(fmt::format("the {} chunk claims {} bytes; the limit is {}", chunk_name(chunk.type),
                                chunk.raw_bytes, limit));
    }
    const bool compressed = (chunk.flags & compressed_flag) != 0;
    if (compressed ? chunk.stored_bytes >= chunk.raw_bytes : chunk.stored_bytes != chunk.raw_bytes) {
        throw Error(fmt::format("the sizes of the {} chunk do not agree", chunk_name(chunk.type)));
    }
    return chunk;
}

}  // namespace lockstep::detail
