#include "survey.hpp"

namespace lockstep::viewer::detail {

void Survey::work() {
    const auto tick = static_cast<Tick>(next_);
    runner_.or_fail([&] {
        runner_.move_towards(tick);
        if (!runner_.at(tick)) return;
        mark_events(tick);
        hash_ = runner_.check();
        recorded_ = runner_.recorded_hash();
        reel_.note_survey(tick, !recorded_ || recorded_ == hash_);
        ++next_;
    });
    if (done()) runner_.release();
}

void Survey::mark_events(Tick tick) {
    runner_.scene(scene_);
    auto& events = reel_.timeline.events;
    for (const SceneEvent& event : scene_.events) {
        const std::string_view name = scene_.names.text(event.name);
        if (const auto known = events.find(name); known != events.end()) {
            known->second.add(tick);
        } else if (events.size() < Timeline::most_event_names) {
            events[std::string(name)].add(tick);
        }
    }
}

std::optional<Tick> Survey::difference(const Survey& other) const {
    const auto differ = [](std::optional<Hash> a, std::optional<Hash> b) { return a && b && a != b; };
    if (next_ != other.next_) return std::nullopt;
    if (!differ(hash_, other.hash_) && !differ(recorded_, other.recorded_)) return std::nullopt;
    return static_cast<Tick>(next_ - 1);
}

}  // namespace lockstep::viewer::detail
