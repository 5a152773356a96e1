#include "delta_cursor.hpp"

#include <algorithm>

#include "format/states.hpp"

namespace lockstep::detail {

const Bytes* DeltaCursor::at(Tick tick) {
    const Track* track = replay_.file()->index.find(type_);
    if (track == nullptr || tick < track->entries.front().tick) return nullptr;
    const Tick span = state_span_start(tick);
    if (!tick_ || *tick_ > tick || *tick_ < span) {
        tick_.reset();
        whole_.clear();
        next_.seek(std::max(span, track->entries.front().tick));
        if (next_.chunk()->tick < span) next_.advance();
    }
    for (; next_.chunk() && next_.chunk()->tick <= tick; next_.advance()) {
        whole_ = next_.read([&](ByteView payload) { return apply_delta(whole_, payload); });
        tick_ = next_.chunk()->tick;
        offset_ = next_.chunk()->offset;
    }
    return tick_ == tick ? &whole_ : nullptr;
}

}  // namespace lockstep::detail
