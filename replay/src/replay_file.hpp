#pragma once

#include <lockstep/platform/file.hpp>
#include <lockstep/replay/replay.hpp>

#include "format/index.hpp"

namespace lockstep::detail {

/// What opening a replay finds out. It never changes afterwards.
struct ReplayFile {
    std::filesystem::path path;
    std::shared_ptr<const platform::File> file;
    std::uint64_t size = 0;
    std::uint32_t format_version = 0;
    ReplayHeader header;
    Chunk header_chunk;
    ChunkIndex index;
    std::vector<Tick> keyframe_ticks;
    std::string warning;
    bool damaged = false;
    /// It was opened by its index, so the order of its chunks is not known to be sound.
    bool unchecked = false;

    /// For what copies chunks unread. Throws `Error` unless they are in order, and as the index says.
    void check_whole() const;
    /// Throws the `Error` for damage that was found after opening.
    [[noreturn]] void fail(std::uint64_t offset, std::string_view cause) const;
};

ReplayFile open_replay_file(const std::filesystem::path& path, const OpenOptions& options);
ReplayFile open_replay_bytes(Bytes bytes, const std::filesystem::path& name, const OpenOptions& options);
/// Opens a replay that lies inside another file, as far as it is intact.
ReplayFile open_replay_part(const std::filesystem::path& path, std::uint64_t offset, std::uint64_t size);

}  // namespace lockstep::detail
