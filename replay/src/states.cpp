#include <algorithm>

#include <lockstep/replay/states.hpp>

#include "delta_cursor.hpp"
#include "format/payloads.hpp"

namespace lockstep {

struct StateCursor::State {
    explicit State(const Replay& source) : replay(source), states(source, detail::state_kind.type) {}

    Replay replay;
    detail::DeltaCursor states;
};

StateCursor::StateCursor(const Replay& replay) : state_(std::make_unique<State>(replay)) {}
StateCursor::StateCursor(StateCursor&&) noexcept = default;
StateCursor& StateCursor::operator=(StateCursor&&) noexcept = default;
StateCursor::~StateCursor() = default;

std::optional<Snapshot> StateCursor::at(Tick tick) {
    const auto decode = [&](ByteView keyframe) {
        return detail::decode_keyframe(state_->replay.header(), tick, keyframe);
    };
    if (std::optional<Snapshot> stored = state_->states.read(tick, decode)) return stored;
    const std::vector<Tick>& keyframes = state_->replay.keyframe_ticks();
    if (!std::binary_search(keyframes.begin(), keyframes.end(), tick)) return std::nullopt;
    return state_->replay.keyframe(tick);
}

}  // namespace lockstep
