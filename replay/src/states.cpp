#include "format/states.hpp"

#include <algorithm>

#include <lockstep/replay/states.hpp>

#include "format/payloads.hpp"
#include "track_cursor.hpp"

namespace lockstep {

struct StateCursor::State {
    explicit State(const Replay& source) : replay(source), next(source, detail::state_kind.type) {}

    std::optional<Snapshot> decode(Tick wanted) {
        const detail::Track* track = replay.file()->index.find(detail::state_kind.type);
        if (track == nullptr || wanted < track->entries.front().tick) return std::nullopt;
        const Tick span = detail::state_span_start(wanted);
        if (!tick || *tick > wanted || *tick < span) {
            tick.reset();
            keyframe.clear();
            next.seek(std::max(span, track->entries.front().tick));
            if (next.chunk()->tick < span) next.advance();
        }
        for (; next.chunk() && next.chunk()->tick <= wanted; next.advance()) {
            keyframe = next.read([&](ByteView payload) { return detail::apply_delta(keyframe, payload); });
            tick = next.chunk()->tick;
            offset = next.chunk()->offset;
        }
        if (tick != wanted) return std::nullopt;
        try {
            return detail::decode_keyframe(replay.header(), wanted, keyframe);
        } catch (const Error& error) {
            replay.file()->fail(offset, error.what());
        }
    }

    Replay replay;
    detail::TrackCursor next;
    /// Of the chunk before `next`.
    std::optional<Tick> tick;
    std::uint64_t offset = 0;
    Bytes keyframe;
};

StateCursor::StateCursor(const Replay& replay) : state_(std::make_unique<State>(replay)) {}
StateCursor::StateCursor(StateCursor&&) noexcept = default;
StateCursor& StateCursor::operator=(StateCursor&&) noexcept = default;
StateCursor::~StateCursor() = default;

std::optional<Snapshot> StateCursor::at(Tick tick) {
    if (std::optional<Snapshot> stored = state_->decode(tick)) return stored;
    const std::vector<Tick>& keyframes = state_->replay.keyframe_ticks();
    if (!std::binary_search(keyframes.begin(), keyframes.end(), tick)) return std::nullopt;
    return state_->replay.keyframe(tick);
}

}  // namespace lockstep
