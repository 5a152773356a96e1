#include "match/screen.hpp"

#include <algorithm>
#include <utility>

namespace lockstep::net::detail {
namespace {

/// A correction may move an event by this many ticks, and it is still the same one.
constexpr Tick event_slack_ticks = 2;

}  // namespace

void Screen::cut() {
    kind_ = SceneKind::cut;
    shown_before_cut_ = newest_;
    shown_.clear();
    undone_.clear();
}

void Screen::rewind(Tick tick) {
    if (kind_ == SceneKind::next) kind_ = SceneKind::corrected;
    const auto later =
        std::ranges::partition(shown_, [&](const SceneEvent& event) { return event.tick <= tick; });
    undone_.insert(undone_.end(), later.begin(), later.end());
    shown_.erase(later.begin(), later.end());
}

void Screen::settle(Tick tick) {
    std::erase_if(shown_, [&](const SceneEvent& event) { return event.tick <= tick; });
    std::erase_if(undone_, [&](const SceneEvent& event) { return event.tick + event_slack_ticks <= tick; });
}

bool Screen::claim(const SceneEvent& event) {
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

bool Screen::look(const Simulation& simulation) {
    if (!sink_ || !simulation.abilities().scene || simulation.tick() < shown_before_cut_) return false;
    simulation.scene(scene_);
    if (simulation.tick() == shown_before_cut_) scene_.events.clear();
    shown_.insert(shown_.end(), scene_.events.begin(), scene_.events.end());
    std::erase_if(scene_.events, [&](const SceneEvent& event) { return claim(event); });
    return true;
}

void Screen::pass(const Simulation& simulation) {
    if (look(simulation)) unshown_.add_events(scene_);
}

void Screen::show(const Simulation& simulation) {
    if (!look(simulation)) return;
    scene_.add_events(unshown_);
    unshown_.reset(0);
    newest_ = simulation.tick();
    sink_(scene_, std::exchange(kind_, SceneKind::next));
}

}  // namespace lockstep::net::detail
