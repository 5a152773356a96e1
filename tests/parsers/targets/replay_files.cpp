// Replays and bundles. `replay` mutates what chunks say, and `framing` the bytes of the file around them.

#include <map>

#include <lockstep/replay/bundle.hpp>
#include <lockstep/replay/player.hpp>
#include <lockstep/replay/scenes.hpp>
#include <lockstep/replay/states.hpp>
#include <lockstep/replay/trim.hpp>
#include <lockstep/replay/verify.hpp>
#include <lockstep/sim/fields.hpp>

#include "format/chunk_reader.hpp"
#include "format/chunk_writer.hpp"
#include "format/states.hpp"
#include "parsers/games.hpp"
#include "parsers/parts.hpp"
#include "parsers/target.hpp"

namespace lockstep::parsers {
namespace {

/// A few bytes may honestly describe millions of ticks.
constexpr Tick most_replay_ticks = 64;

void read_tick(const Replay& replay, Tick tick) {
    accepts([&] { replay.input(tick); });
    accepts([&] { replay.hash(tick); });
    accepts([&] { Scene().add_events(SceneCursor(replay).at(tick)); });
    accepts([&] {
        if (const std::optional<Snapshot> state = StateCursor(replay).at(tick))
            inspect(state->fields(), state->fields());
    });
}

void use_replay(const Replay& replay) {
    static const Game game = fixtures_game();
    replay.sizes();
    accepts([&] { replay.markers(); });
    accepts([&] { stored_looks(replay); });
    for (const Tick tick : {replay.first_tick() + replay.ticks() / 2, replay.last_tick()})
        read_tick(replay, tick);
    if (replay.ticks() > most_replay_ticks || replay.pending_inputs() > most_replay_ticks) return;
    accepts([&] { verify(replay, game); });
    const std::filesystem::path trimmed = scratch_path("trimmed");
    if (!accepts([&] { trim(replay, trimmed, {.from = replay.first_tick() + replay.ticks() / 2}, &game); }))
        return;
    expect_accepted("a trimmed replay", [&] { const Replay whole(trimmed); });
}

void open_file(ByteView bytes) {
    const std::filesystem::path path = scratch_file("input", bytes);
    if (is_bundle(path)) {
        const Bundle bundle = open_bundle(path);
        use_replay(from_wrong_state(bundle).value_or(bundle.right));
        return;
    }
    const OpenOptions options{.trust_index = bytes.size() % 2 == 0, .salvage = bytes.size() % 4 == 1};
    use_replay(Replay(path, options));
}

bool holds_a_delta(detail::ChunkType type) {
    return type == detail::state_kind.type || type == detail::scene_kind.type;
}

/// A part for each chunk: its type, its tick, and its payload with no compression.
Bytes unpack_chunks(const std::filesystem::path& path, Tick last_tick) {
    const platform::File file(path, platform::File::Mode::read, path);
    detail::ChunkReader reader(file, std::filesystem::file_size(path));
    std::map<detail::ChunkType, Bytes> wholes;
    Bytes input;
    for (auto chunk = reader.chunk_at(detail::prologue_bytes); chunk; chunk = reader.chunk_at(chunk->end())) {
        ByteView payload = reader.payload(*chunk);
        if (holds_a_delta(chunk->type)) {
            if (chunk->tick > last_tick) continue;
            payload = wholes[chunk->type] = apply_delta(wholes[chunk->type], payload);
        }
        if (chunk->type != detail::index_kind.type)
            add_part(input, to_bytes(std::pair(chunk->type, chunk->tick)), payload);
    }
    return input;
}

Bytes pack_chunks(ByteView input) {
    Bytes file;
    detail::ChunkWriter writer([&](ByteView bytes) { append(file, bytes); });
    std::map<detail::ChunkType, detail::StateEncoder> encoders;
    for (const ByteView part : parts_of(input, 8)) {
        const auto [type, tick] = from_bytes<std::pair<detail::ChunkType, Tick>>(part.first(8));
        Bytes payload(part.begin() + 8, part.end());
        if (holds_a_delta(type)) payload = encoders[type].encode(tick, payload);
        const detail::ChunkKind* known = detail::find_kind(type);
        if (type == detail::end_kind.type) {
            writer.finish(tick, tick);
        } else {
            writer.write({type, known != nullptr ? known->flags : detail::portable_flag}, tick, payload);
        }
    }
    return file;
}

/// Gives each chunk of a replay or a bundle the two checksums that `checksum` makes.
Bytes with_checksums(ByteView input, std::uint32_t (*checksum)(ByteView)) {
    constexpr std::size_t stored_bytes_at = 12, checksum_at = 20, own_checksum_at = 24;
    Bytes file(input.begin(), input.end());
    for (std::size_t at = detail::prologue_bytes; at + detail::chunk_header_bytes <= file.size();) {
        const ByteView rest = ByteView(file).subspan(at);
        if (std::ranges::equal(rest.first(detail::replay_magic.size()), detail::replay_magic)) {
            at += detail::prologue_bytes;
            continue;
        }
        const std::size_t stored = std::min<std::size_t>(load_little<std::uint32_t>(&rest[stored_bytes_at]),
                                                         rest.size() - detail::chunk_header_bytes);
        store_little(&file[at + checksum_at], checksum(rest.subspan(detail::chunk_header_bytes, stored)));
        store_little(&file[at + own_checksum_at], checksum(rest.first(own_checksum_at)));
        at += detail::chunk_header_bytes + stored;
    }
    return file;
}

}  // namespace

Target replay_target() {
    return {{unpack_chunks(fixtures / "walk.replay", 2), unpack_chunks(fixtures / "cut.replay", 2)},
            [](ByteView input) { open_file(pack_chunks(input)); }};
}

Target framing_target() {
    Target target{.run = [](ByteView input) { open_file(with_checksums(input, detail::chunk_checksum)); }};
    // These seeds have no checksums, so that they open only if mutations can get past those.
    for (const char* name : {"walk.replay", "cut.replay", "desync.bundle"})
        target.seeds.push_back(with_checksums(file_bytes(fixtures / name), [](ByteView) { return 0U; }));
    return target;
}

}  // namespace lockstep::parsers
