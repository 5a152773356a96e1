#include "match/thin_view.hpp"

#include <utility>
#include <vector>

namespace lockstep::net::detail {

void ThinView::add(ByteView message) {
    constexpr std::size_t most_waiting = 16;
    const Scene& scene = receiver_.decode(message);
    if (!sink_) return;
    waiting_.push_back(scene);
    if (waiting_.size() <= most_waiting) return;
    if (waiting_[0].events.size() <= max_skipped_events) waiting_[1].add_events(waiting_[0]);
    waiting_.pop_front();
}

void ThinView::predict(Scene& scene, const Client& client) const {
    const auto slot = client.slot();
    if (!predictor_ || !slot) return;
    std::vector<TickInput> inputs;
    for (Tick tick = scene.tick; const TickInput* input = client.own_input(tick); ++tick)
        inputs.push_back(*input);
    predict_avatar(scene, *slot, predictor_, inputs);
}

void ThinView::show_due(const Client& client) {
    for (; !waiting_.empty() && waiting_.front().tick <= client.tick(); waiting_.pop_front()) {
        predict(waiting_.front(), client);
        sink_(waiting_.front(), std::exchange(kind_, SceneKind::next));
    }
}

}  // namespace lockstep::net::detail
