#include "replay_file.hpp"

#include <algorithm>

#include <fmt/format.h>

#include <lockstep/replay/note.hpp>
#include <lockstep/sim/fields.hpp>

#include "format/checker.hpp"

namespace lockstep::detail {
namespace {

Error replay_error(const ReplayFile& replay, std::string_view predicate,
                   ErrorCode code = ErrorCode::invalid) {
    return {{platform::path_text(replay.path)}, fmt::format("it {}", predicate), code};
}

[[noreturn]] void refuse_replay(const ReplayFile& replay, std::string_view reason,
                                ErrorCode code = ErrorCode::invalid) {
    throw replay_error(replay, reason, code);
}

[[noreturn]] void refuse_early_cut(const ReplayFile& replay) {
    refuse_replay(replay,
                  fmt::format("is cut short at offset {}, before its first tick, so nothing can be played",
                              replay.size),
                  ErrorCode::damaged);
}

std::string damage_text(std::uint64_t offset, std::string_view cause) {
    return fmt::format("is damaged at offset {}: {}", offset, cause);
}

[[noreturn]] void refuse_early_damage(const ReplayFile& replay, const std::string& damage) {
    refuse_replay(replay, damage + "; no tick before that is intact, so nothing can be salvaged",
                  ErrorCode::damaged);
}

bool is_unreadable(ChunkType type, std::uint32_t flags) {
    return (flags & required_flag) != 0 && find_kind(type) == nullptr;
}

void open_regular_file(ReplayFile& replay) {
    namespace fs = std::filesystem;
    std::error_code error;
    const fs::file_status status = fs::status(replay.path, error);
    if (error) platform::fail_on_file("read", replay.path, error);
    if (fs::is_directory(status)) refuse_replay(replay, "is a folder, not a replay");
    if (!fs::is_regular_file(status)) refuse_replay(replay, "is a device or a pipe; save it to a file first");
    replay.file = std::make_shared<platform::File>(replay.path, platform::File::Mode::read, replay.path);
    replay.size = fs::file_size(replay.path, error);
    if (error) platform::fail_on_file("read", replay.path, error);
}

void read_prologue(ReplayFile& replay, ChunkReader& reader) {
    const ByteView bytes =
        reader.bytes_at(0, static_cast<std::size_t>(std::min<std::uint64_t>(replay.size, prologue_bytes)));
    const ByteView magic = bytes.first(std::min(bytes.size(), replay_magic.size()));
    if (std::ranges::equal(magic, bundle_magic))
        throw NotedError(replay_error(replay, "is a desync bundle, not a replay"),
                         {NoteKind::open_as_bundle});
    if (!std::equal(magic.begin(), magic.end(), replay_magic.begin())) {
        refuse_replay(replay, "is not a Lockstep replay");
    }
    if (bytes.size() < prologue_bytes) refuse_early_cut(replay);
    replay.format_version = load_little<std::uint32_t>(bytes.data() + magic.size());
    if (replay.format_version == 0)
        refuse_early_damage(replay, damage_text(magic.size(), "the version is 0"));
    if (replay.format_version > replay_format_version) {
        refuse_replay(replay,
                      fmt::format("has format version {}, and this build reads up to version {}; use a "
                                  "newer Lockstep",
                                  replay.format_version, replay_format_version));
    }
}

void read_header(ReplayFile& replay, ChunkReader& reader) {
    try {
        if (const std::optional<Chunk> chunk = reader.chunk_at(prologue_bytes)) {
            if (chunk->type != header_kind.type) throw Error("the first chunk is not the header");
            replay.header_chunk = *chunk;
            replay.header = from_bytes<ReplayHeader>(reader.payload(*chunk));
            std::optional<Chunk> next = reader.chunk_at(chunk->end());
            const bool has_floats = replay.header.schema && replay.header.schema->has_floats();
            if (next && next->type == revisions_kind.type) {
                replay.header.revisions = from_bytes<Revisions>(reader.payload(*next));
                next = reader.chunk_at(next->end());
            }
            const bool nans_alike = next && next->type == nans_kind.type;
            replay.header.hashes_nan_bits = has_floats && !nans_alike;
            if (nans_alike) next = reader.chunk_at(next->end());
            if (next && next->type == commands_kind.type)
                replay.header.commands = from_bytes<CommandTypes>(reader.payload(*next));
            return replay.header.check();
        }
    } catch (const Error& error) {
        refuse_early_damage(replay, damage_text(prologue_bytes, error.what()));
    }
    refuse_early_cut(replay);
}

/// False if there is no index to go by; a scan then says why.
bool read_index(ReplayFile& replay, ChunkReader& reader) {
    try {
        const auto end = reader.chunk_at(replay.size - chunk_header_bytes - end_kind.max_raw_bytes);
        if (!end || end->type != end_kind.type) return false;
        const auto chunk = reader.chunk_at(from_bytes<std::uint64_t>(reader.payload(*end)));
        if (!chunk || chunk->type != index_kind.type || chunk->end() != end->offset) return false;
        replay.index = from_bytes<ChunkIndex>(reader.payload(*chunk));
        replay.index.check(replay.header.first_tick, chunk->offset);
    } catch (const Error&) {
        return false;
    }
    return std::none_of(replay.index.tracks.begin(), replay.index.tracks.end(),
                        [](const Track& track) { return is_unreadable(track.type, track.flags); });
}

/// Where a walk through the chunks stopped, and the damage that stopped it, if any.
struct ScanEnd {
    std::uint64_t offset = 0;
    std::string damage;
};

ScanEnd walk_chunks(const ReplayFile& replay, ChunkChecker& checker, const Progress& progress) {
    ChunkReader reader(*replay.file, replay.size);
    std::uint64_t offset = replay.header_chunk.end();
    while (!checker.ended()) {
        std::optional<Chunk> chunk;
        try {
            chunk = reader.chunk_at(offset);
            if (!chunk && checker.was_closed()) throw Error("it was closed, and has been cut short since");
            if (!chunk) return {offset};
            checker.add(*chunk, reader);
        } catch (const Error& error) {
            return {offset, damage_text(offset, error.what())};
        }
        if (is_unreadable(chunk->type, chunk->flags)) {
            refuse_replay(replay, fmt::format("needs a newer Lockstep, for the {} chunk at offset {}",
                                              chunk_name(chunk->type), offset));
        }
        offset = chunk->end();
        if (progress) progress(offset, replay.size);
    }
    return {offset, offset == replay.size ? "" : damage_text(offset, "there is data after the end")};
}

void scan_chunks(ReplayFile& replay, const OpenOptions& options) {
    ChunkChecker checker(replay.header, replay.header_chunk);
    const ScanEnd end = walk_chunks(replay, checker, options.progress);
    replay.index = checker.index();
    const Tick last = replay.index.last_tick;
    if (!checker.has_hash() || (replay.header.from_snapshot && !replay.index.find(keyframe_kind.type))) {
        if (!end.damage.empty()) refuse_early_damage(replay, end.damage);
        if (!checker.ended()) refuse_early_cut(replay);
        refuse_replay(replay, "lacks its first hash or its starting snapshot", ErrorCode::damaged);
    }
    replay.damaged = !end.damage.empty();
    if (replay.damaged) {
        const Error damage = replay_error(
            replay, fmt::format("{}; the last good tick is {}", end.damage, last), ErrorCode::damaged);
        if (!options.salvage) throw NotedError(damage, {NoteKind::salvageable});
        replay.warning = damage.what();
    } else if (!checker.ended()) {
        replay.warning = fmt::format("{} is unfinished, as after a crash; it is intact up to tick {}",
                                     platform::path_text(replay.path), last);
    }
}

void read_replay(ReplayFile& replay, const OpenOptions& options) {
    if (replay.size == 0) refuse_replay(replay, "is empty, not a replay");
    ChunkReader reader(*replay.file, replay.size);
    read_prologue(replay, reader);
    read_header(replay, reader);
    replay.unchecked = options.trust_index && !options.salvage && read_index(replay, reader);
    if (!replay.unchecked) scan_chunks(replay, options);
    if (const Track* keyframes = replay.index.find(keyframe_kind.type)) {
        for (const IndexEntry& entry : keyframes->entries) {
            if (entry.tick <= replay.index.last_tick) replay.keyframe_ticks.push_back(entry.tick);
        }
    }
}

}  // namespace

void ReplayFile::check_whole() const {
    if (!unchecked) return;
    ReplayFile scanned = *this;
    scan_chunks(scanned, {});
    if (scanned.index != index) fail(size, "the index does not agree with the chunks");
}

void ReplayFile::fail(std::uint64_t offset, std::string_view cause) const {
    // Only a scan knows the first damage and the last good tick.
    ReplayFile scanned = *this;
    scan_chunks(scanned, {});
    throw NotedError(replay_error(*this, damage_text(offset, cause), ErrorCode::damaged),
                     {NoteKind::salvageable_by_range});
}

ReplayFile open_replay_file(const std::filesystem::path& path, const OpenOptions& options) {
    ReplayFile replay{.path = path};
    open_regular_file(replay);
    read_replay(replay, options);
    return replay;
}

ReplayFile open_replay_bytes(Bytes bytes, const std::filesystem::path& name, const OpenOptions& options) {
    ReplayFile replay{.path = name, .size = bytes.size()};
    replay.file = std::make_shared<platform::File>(std::move(bytes), name);
    read_replay(replay, options);
    return replay;
}

ReplayFile open_replay_part(const std::filesystem::path& path, std::uint64_t offset, std::uint64_t size) {
    ReplayFile replay{
        .path = path,
        .file = std::make_shared<platform::File>(path, platform::File::Mode::read, path, offset),
        .size = size};
    read_replay(replay, {.salvage = true});
    return replay;
}

}  // namespace lockstep::detail
