#include <fmt/format.h>

#include <lockstep/replay/replay.hpp>

#include "format/input_block.hpp"
#include "track_cursor.hpp"

namespace lockstep {

struct InputCursor::State {
    explicit State(const Replay& source)
        : replay(source),
          track(source, detail::input_kind.type),
          block(source.header().setup.players, source.header().controls),
          end(source.input_end()) {}

    bool holds(Tick tick) const { return tick >= first && tick - first < block.ticks(); }

    Replay replay;
    detail::TrackCursor track;
    detail::InputBlock block;
    Tick end;
    Tick first = 0;
};

InputCursor::InputCursor(const Replay& replay) : state_(std::make_unique<State>(replay)) {}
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
    return state.block.at(tick - state.first);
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
