#include <algorithm>

#include <fmt/format.h>

#include <lockstep/replay/command_text.hpp>
#include <lockstep/replay/note.hpp>
#include <lockstep/replay/replay.hpp>

#include "format/input_block.hpp"
#include "format/payloads.hpp"
#include "track_cursor.hpp"

namespace lockstep {

Replay::Replay(const std::filesystem::path& path, const OpenOptions& options)
    : file_(std::make_shared<detail::ReplayFile>(detail::open_replay_file(path, options))) {}

Replay::Replay(Bytes bytes, const std::filesystem::path& name, const OpenOptions& options)
    : file_(
          std::make_shared<detail::ReplayFile>(detail::open_replay_bytes(std::move(bytes), name, options))) {}

const std::filesystem::path& Replay::path() const { return file_->path; }
std::uint32_t Replay::format_version() const { return file_->format_version; }
const ReplayHeader& Replay::header() const { return file_->header; }
Tick Replay::last_tick() const { return file_->index.last_tick; }
bool Replay::damaged() const { return file_->damaged; }
bool Replay::complete() const { return file_->warning.empty(); }
const std::string& Replay::warning() const { return file_->warning; }
const std::vector<Tick>& Replay::keyframe_ticks() const { return file_->keyframe_ticks; }

std::uint32_t Replay::pending_inputs() const {
    const std::uint64_t next_hash = detail::later_hashed_tick(last_tick(), header().hash_interval);
    return static_cast<Tick>(std::min<std::uint64_t>(file_->index.input_end, next_hash)) - last_tick();
}

ReplaySizes Replay::sizes() const {
    ReplaySizes sizes{.other = file_->size, .total = file_->size};
    const auto take = [&](const detail::ChunkKind& kind, std::uint64_t more = 0) {
        const detail::Track* track = file_->index.find(kind.type);
        const std::uint64_t bytes = std::min(sizes.other, (track != nullptr ? track->bytes : 0) + more);
        sizes.other -= bytes;
        return bytes;
    };
    sizes.header = take(detail::header_kind, detail::prologue_bytes) + take(detail::revisions_kind) +
                   take(detail::nans_kind) + take(detail::commands_kind);
    sizes.inputs = take(detail::input_kind);
    sizes.hashes = take(detail::hash_kind);
    sizes.keyframes = take(detail::keyframe_kind);
    sizes.states = take(detail::state_kind);
    sizes.scenes = take(detail::scene_kind) + take(detail::looks_kind);
    sizes.markers = take(detail::marker_kind);
    return sizes;
}

bool Replay::has_hash(Tick tick) const {
    if (tick < first_tick() || tick > last_tick()) return false;
    return tick == first_tick() || tick == last_tick() || tick % header().hash_interval == 0;
}

std::uint32_t Replay::hashes_after(Tick tick) const {
    if (tick >= last_tick()) return 0;
    const std::uint32_t interval = header().hash_interval;
    return last_tick() / interval - tick / interval + (last_tick() % interval != 0 ? 1 : 0);
}

std::optional<Hash> Replay::hash(Tick tick) const { return HashCursor(*this).at(tick); }

TickInput Replay::input(Tick tick) const { return InputCursor(*this).at(tick); }

Snapshot Replay::keyframe(Tick tick) const {
    if (!std::binary_search(keyframe_ticks().begin(), keyframe_ticks().end(), tick)) {
        throw Error(fmt::format("{} has no keyframe at tick {}", platform::path_text(path()), tick));
    }
    detail::TrackCursor cursor(*this, detail::keyframe_kind.type);
    cursor.seek(tick);
    return cursor.read([&](ByteView payload) { return detail::decode_keyframe(header(), tick, payload); });
}

bool Replay::has_scenes() const { return file_->index.find(detail::scene_kind.type) != nullptr; }
bool Replay::has_states() const { return file_->index.find(detail::state_kind.type) != nullptr; }

std::vector<Marker> Replay::markers() const {
    std::vector<Marker> markers;
    for (detail::TrackCursor cursor(*this, detail::marker_kind.type); cursor.chunk(); cursor.advance()) {
        const Tick tick = cursor.chunk()->tick;
        markers.push_back(
            cursor.read([&](ByteView payload) { return detail::decode_marker(tick, payload); }));
    }
    return markers;
}

struct InputCursor::State {
    explicit State(const Replay& source)
        : replay(source),
          track(source, detail::input_kind.type),
          block(source.header().setup.players, source.header().controls),
          end(source.input_end()) {}

    bool holds(Tick tick) const { return tick >= first && tick - first < block.ticks(); }

    const TickInput& migrate(Tick tick, const TickInput& stored) {
        const CommandTypes& recorded = replay.header().commands;
        migrated = stored;
        migrated.clear_commands();
        for (std::uint32_t i = 0; i < stored.command_count(); ++i) {
            const auto [player, bytes] = stored.command(i);
            try {
                migrated.add_command(player, detail::migrate_command(bytes, recorded, commands, former));
            } catch (const Error& error) {
                throw NotedError(
                    Error({platform::path_text(replay.path())},
                          fmt::format("on tick {} player {} gives {}, which no longer decodes: {}", tick,
                                      player, detail::command_text(bytes, recorded), error.what())),
                    {NoteKind::command_lost});
            }
        }
        return migrated;
    }

    Replay replay;
    detail::TrackCursor track;
    detail::InputBlock block;
    Tick end;
    Tick first = 0;
    /// Empty unless the stored commands must be migrated to these.
    CommandTypes commands;
    FormerFields former;
    TickInput migrated;
};

InputCursor::InputCursor(const Replay& replay) : state_(std::make_unique<State>(replay)) {}

InputCursor::InputCursor(const Replay& replay, const GameInfo& game) : InputCursor(replay) {
    if (same_encoding(replay.header().commands, game.commands)) return;
    state_->commands = game.commands;
    state_->former = game.former_fields;
}

InputCursor::InputCursor(InputCursor&&) noexcept = default;
InputCursor& InputCursor::operator=(InputCursor&&) noexcept = default;
InputCursor::~InputCursor() = default;

const TickInput& InputCursor::at(Tick tick) {
    State& state = *state_;
    if (tick < state.replay.first_tick() || tick >= state.end) {
        throw Error(fmt::format("{} has no input for tick {}; it runs from tick {} to {}",
                                platform::path_text(state.replay.path()), tick, state.replay.first_tick(),
                                state.replay.last_tick()));
    }
    if (!state.holds(tick)) {
        state.track.seek(tick);
        state.track.read([&](ByteView payload) {
            state.block.decode(payload);
            state.first = state.track.chunk()->tick;
            if (!state.holds(tick)) throw Error(fmt::format("the input of tick {} is missing", tick));
        });
    }
    const TickInput& stored = state.block.at(tick - state.first);
    return state.commands.empty() || stored.command_count() == 0 ? stored : state.migrate(tick, stored);
}

struct HashCursor::State {
    explicit State(const Replay& source) : replay(source), track(source, detail::hash_kind.type) {}

    /// Where the block has the hash of `tick`, which is one of the ticks with a hash.
    std::optional<std::size_t> place_of(Tick tick) const {
        const std::uint32_t interval = replay.header().hash_interval;
        if (tick < first || (tick != first && tick % interval != 0)) return std::nullopt;
        const std::size_t index = tick / interval - first / interval;
        if (index >= block.size() / sizeof(Hash)) return std::nullopt;
        return index * sizeof(Hash);
    }

    Replay replay;
    detail::TrackCursor track;
    Bytes block;
    Tick first = 0;
};

HashCursor::HashCursor(const Replay& replay) : state_(std::make_unique<State>(replay)) {}
HashCursor::HashCursor(HashCursor&&) noexcept = default;
HashCursor& HashCursor::operator=(HashCursor&&) noexcept = default;
HashCursor::~HashCursor() = default;

std::optional<Hash> HashCursor::at(Tick tick) {
    State& state = *state_;
    if (!state.replay.has_hash(tick)) return std::nullopt;
    if (!state.place_of(tick)) {
        state.track.seek(tick);
        state.track.read([&](ByteView payload) {
            state.block.assign(payload.begin(), payload.end());
            state.first = state.track.chunk()->tick;
            if (!state.place_of(tick)) throw Error(fmt::format("the hash of tick {} is missing", tick));
        });
    }
    return load_little<Hash>(state.block.data() + *state.place_of(tick));
}

}  // namespace lockstep
