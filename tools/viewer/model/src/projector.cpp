#include "projector.hpp"

#include <algorithm>
#include <utility>

namespace lockstep::viewer::detail {

Projector::Projector(LoadedReplay& loaded, std::size_t most_skipped_events)
    : loaded_(loaded),
      runner_(loaded, Shortcuts::keyframes, true),
      most_skipped_events_(most_skipped_events) {}

bool Projector::prepare(Tick tick, Motion motion, const WorkBudget& budget) {
    while (!loaded_.dead) {
        const Tick goal = loaded_.clamp(tick);
        const bool lacks_before =
            motion == Motion::reverse && goal > loaded_.first() && before_.tick != goal - 1;
        if (!lacks_before && next_.tick == goal && runner_.at(goal)) break;
        if (!budget()) return false;
        runner_.or_fail([&] { lacks_before ? work_on(before_, goal - 1) : work_on(next_, goal); });
    }
    return true;
}

void Projector::work_on(Still& still, Tick tick) {
    still.tick.reset();
    if (!runner_.at(tick)) {
        const Tick from = runner_.tick();
        runner_.move_towards(tick);
        if (runner_.tick() != from + 1) departure_ = runner_.tick();
    }
    if (!runner_.at(tick)) return;
    still.hash = runner_.check().hash;
    // The check may have shown that this run cannot be trusted.
    if (!runner_.at(tick)) return;
    runner_.scene(still.scene);
    still.input = runner_.input();
    still.tick = tick;
}

void Projector::show(Tick tick, Motion motion) {
    if (loaded_.dead) return;
    if (uncued_ == Motion::forward &&
        skipped_.events.size() + shown_.scene.events.size() <= most_skipped_events_) {
        skipped_.add_events(shown_.scene);
    }
    const Tick goal = loaded_.clamp(tick);
    const bool continuous = motion == Motion::forward ? shown_.tick == goal - 1 : before_.tick == goal - 1;
    uncued_ = goal == tick && continuous ? motion : Motion::jump;
    if (uncued_ == Motion::reverse) {
        std::swap(earlier_cue_, before_.scene);
        before_.tick.reset();
    }
    std::swap(shown_, next_);
    next_.tick.reset();
    snapshot_.reset();
    pictured_.reset();
    departure_ = goal;
}

Cue Projector::take_cue() {
    const std::optional<Motion> motion = std::exchange(uncued_, std::nullopt);
    if (!motion) return {};
    cue_ = shown_.scene;
    cue_.events.clear();
    cue_.data.clear();
    if (motion == Motion::forward) {
        cue_.add_events(skipped_);
        cue_.add_events(shown_.scene);
    }
    skipped_.reset(0);
    if (motion == Motion::jump) return {.jump = &cue_};
    return {.jump = motion == Motion::reverse ? &earlier_cue_ : nullptr, .play = &cue_};
}

float Projector::progress(Tick tick) const {
    const Tick goal = loaded_.clamp(tick);
    if (runner_.at(goal)) return 1;
    if (runner_.tick() >= goal || runner_.tick() <= departure_) return 0;
    return static_cast<float>(runner_.tick() - departure_) / static_cast<float>(goal - departure_);
}

const Snapshot* Projector::snapshot() {
    if (!snapshot_ && at_shown()) runner_.or_fail([&] { snapshot_ = runner_.snapshot(); });
    return snapshot_ ? &*snapshot_ : nullptr;
}

const Image* Projector::picture(std::uint32_t player) {
    if (loaded_.abilities.picture && pictured_ != player && at_shown()) {
        Image drawn;
        runner_.or_fail([&] {
            runner_.picture(std::min(player, std::max(loaded_.source.replay.header().setup.players, 1U) - 1),
                            drawn);
            picture_ = std::move(drawn);
            pictured_ = player;
        });
    }
    return picture_.rgb.empty() ? nullptr : &picture_;
}

std::unique_ptr<Simulation> Projector::release() { return at_shown() ? runner_.release() : nullptr; }

}  // namespace lockstep::viewer::detail
