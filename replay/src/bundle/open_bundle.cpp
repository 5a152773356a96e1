#include <algorithm>

#include <fmt/format.h>

#include <lockstep/replay/file_name.hpp>
#include <lockstep/sim/fields.hpp>

#include "bundle/layout.hpp"
#include "format/chunk_reader.hpp"
#include "replay_file.hpp"

namespace lockstep {
namespace {

/// What the start of a bundle says, and where its replays begin.
struct BundleFront {
    detail::BundleContents contents;
    std::uint64_t end = 0;
};

[[noreturn]] void refuse_bundle(const std::filesystem::path& path, std::string_view reason) {
    throw Error(fmt::format("{} {}", platform::path_text(path), reason));
}

BundleFront read_bundle_front(const std::filesystem::path& path) {
    std::error_code error;
    const std::uint64_t size = std::filesystem::file_size(path, error);
    if (error) platform::fail_on_file("read", path, error);
    if (!is_bundle(path)) refuse_bundle(path, "is not a desync bundle");
    if (size < detail::prologue_bytes) refuse_bundle(path, "is cut short");
    const platform::File file(path, platform::File::Mode::read, path);
    detail::ChunkReader reader(file, size);
    const auto version =
        from_bytes<std::uint32_t>(reader.bytes_at(detail::bundle_magic.size(), sizeof(std::uint32_t)));
    if (version > bundle_format_version) {
        refuse_bundle(path,
                      fmt::format("has bundle version {}, and this build reads up to version {}; use a newer "
                                  "Lockstep",
                                  version, bundle_format_version));
    }
    try {
        if (version == 0) throw Error("the version is 0");
        const std::optional<detail::Chunk> chunk = reader.chunk_at(detail::prologue_bytes);
        if (!chunk || chunk->type != detail::bundle_chunk_type) throw Error("its summary is missing");
        auto contents = from_bytes<detail::BundleContents>(reader.payload(*chunk));
        const std::uint64_t rest = size - chunk->end();
        if (contents.right_bytes > rest || contents.wrong_bytes != rest - contents.right_bytes)
            throw Error(fmt::format("its {} bytes are not the size that it states", size));
        return {std::move(contents), chunk->end()};
    } catch (const Error& damage) {
        refuse_bundle(path, fmt::format("is damaged or cut short: {}", damage.what()));
    }
}

Replay open_bundle_side(const std::filesystem::path& path, std::uint64_t offset, std::uint64_t size,
                        Tick tick) {
    std::string cause = "it is not whole";
    try {
        Replay replay(std::make_shared<detail::ReplayFile>(detail::open_replay_part(path, offset, size)));
        if (replay.complete() && replay.has_hash(tick)) return replay;
        if (replay.complete()) cause = "it lacks the tick of the desync";
        if (replay.damaged()) cause = replay.warning();
    } catch (const Error& error) {
        cause = error.what();
    }
    refuse_bundle(
        path, fmt::format("is damaged in the replay at offset {}, from which other offsets count: {}", offset,
                          cause));
}

}  // namespace

bool is_bundle(const std::filesystem::path& path) {
    return file_start(path, detail::bundle_magic.size()) ==
           std::string(detail::bundle_magic.begin(), detail::bundle_magic.end());
}

Bundle open_bundle(const std::filesystem::path& path) {
    const auto [contents, offset] = read_bundle_front(path);
    const Tick tick = contents.summary.tick;
    return {contents.summary, open_bundle_side(path, offset, contents.right_bytes, tick),
            open_bundle_side(path, offset + contents.right_bytes, contents.wrong_bytes, tick)};
}

std::optional<Replay> from_wrong_state(const Bundle& bundle) {
    const Tick tick = bundle.summary.tick;
    if (!std::ranges::binary_search(bundle.wrong.keyframe_ticks(), tick)) return std::nullopt;
    const auto rest = std::make_shared<detail::ReplayFile>(*bundle.wrong.file());
    rest->header.first_tick = tick;
    rest->header.from_snapshot = true;
    std::erase_if(rest->keyframe_ticks, [tick](Tick keyframe) { return keyframe < tick; });
    return Replay(rest);
}

}  // namespace lockstep
