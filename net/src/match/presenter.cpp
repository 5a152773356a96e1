#include "match/presenter.hpp"

#include <algorithm>
#include <utility>
#include <vector>

namespace lockstep::net::detail {
namespace {

/// A correction may move an event by this many ticks, and it is still the same one.
constexpr Tick event_slack_ticks = 2;

}  // namespace

void Presenter::cut() {
    kind_ = SceneKind::cut;
    shown_before_cut_ = newest_;
    shown_.clear();
    undone_.clear();
}

void Presenter::rewind(Tick tick) {
    if (kind_ == SceneKind::next) kind_ = SceneKind::corrected;
    const auto later =
        std::ranges::partition(shown_, [&](const SceneEvent& event) { return event.tick <= tick; });
    undone_.insert(undone_.end(), later.begin(), later.end());
    shown_.erase(later.begin(), later.end());
}

void Presenter::settle(Tick tick) {
    std::erase_if(shown_, [&](const SceneEvent& event) { return event.tick <= tick; });
    std::erase_if(undone_, [&](const SceneEvent& event) { return event.tick + event_slack_ticks <= tick; });
}

bool Presenter::claim(const SceneEvent& event) {
    auto best = undone_.end();
    Tick least = event_slack_ticks + 1;
    for (auto old = undone_.begin(); old != undone_.end(); ++old) {
        const Tick apart = std::max(old->tick, event.tick) - std::min(old->tick, event.tick);
        // A correction can also give a new entity another id.
        const bool same = old->entity == event.entity || (apart == 0 && old->position == event.position);
        if (old->name != event.name || !same || apart >= least) continue;
        best = old;
        least = apart;
    }
    if (best == undone_.end()) return false;
    undone_.erase(best);
    return true;
}

bool Presenter::look(const Simulation& simulation) {
    const Abilities can = simulation.abilities();
    if (!sink_ || !(can.scene || can.picture) || simulation.tick() < shown_before_cut_) return false;
    // An empty scene still says that there is a new tick to draw.
    can.scene ? simulation.scene(scene_) : scene_.reset(simulation.tick());
    if (simulation.tick() == shown_before_cut_) scene_.events.clear();
    shown_.insert(shown_.end(), scene_.events.begin(), scene_.events.end());
    std::erase_if(scene_.events, [&](const SceneEvent& event) { return claim(event); });
    return true;
}

void Presenter::pass(const Simulation& simulation) {
    if (look(simulation)) unshown_.add_events(scene_);
}

void Presenter::show(const Simulation& simulation) {
    if (!look(simulation)) return;
    scene_.add_events(unshown_);
    unshown_.reset(0);
    newest_ = simulation.tick();
    sink_(scene_, std::exchange(kind_, SceneKind::next));
}

void ThinPresenter::add(ByteView message) {
    // Past this many, the oldest scene is skipped and hands its events on, which bounds the queue.
    constexpr std::size_t most_waiting = 16;
    const Scene& scene = receiver_.decode(message);
    if (!sink_) return;
    waiting_.push_back(scene);
    if (waiting_.size() <= most_waiting) return;
    if (waiting_[0].events.size() <= max_skipped_events) waiting_[1].add_events(waiting_[0]);
    waiting_.pop_front();
}

void ThinPresenter::predict(Scene& scene, const Client& client) const {
    const auto slot = client.slot();
    if (!predictor_ || !slot) return;
    std::vector<TickInput> inputs;
    for (Tick tick = scene.tick; const TickInput* input = client.own_input(tick); ++tick)
        inputs.push_back(*input);
    predict_avatar(scene, *slot, predictor_, inputs);
}

void ThinPresenter::show_due(const Client& client) {
    for (; !waiting_.empty() && waiting_.front().tick <= client.tick(); waiting_.pop_front()) {
        predict(waiting_.front(), client);
        sink_(waiting_.front(), std::exchange(kind_, SceneKind::next));
    }
}

}  // namespace lockstep::net::detail
