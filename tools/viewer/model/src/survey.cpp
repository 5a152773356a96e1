#include "survey.hpp"

namespace lockstep::viewer::detail {

void Survey::work() {
    const auto tick = static_cast<Tick>(next_);
    runner_.or_fail([&] {
        runner_.move_towards(tick);
        if (!runner_.at(tick)) return;
        mark_events(tick);
        checked_ = runner_.check();
        recorded_ = runner_.recorded_hash();
        loaded_.note_survey(tick, checked_.matches);
        ++next_;
    });
    if (done()) runner_.release();
}

void Survey::mark_events(Tick tick) {
    runner_.scene(scene_);
    auto& events = loaded_.timeline.events;
    for (const SceneEvent& event : scene_.events) {
        const std::string_view name = scene_.names.text(event.name);
        if (const auto known = events.find(name); known != events.end()) {
            known->second.add(tick);
        } else if (events.size() < Timeline::most_event_names) {
            events[std::string(name)].add(tick);
        }
    }
}

bool Survey::has_recorded_fields_of(const Survey& other) const {
    const std::optional<Schema>& a = loaded_.source.replay.header().schema;
    const std::optional<Schema>& b = other.loaded_.source.replay.header().schema;
    return !a || !b || a->types == b->types;
}

std::optional<Tick> Survey::difference(const Survey& other) const {
    const auto differ = [](std::optional<Hash> a, std::optional<Hash> b) { return a && b && a != b; };
    if (next_ != other.next_) return std::nullopt;
    const bool as_played = differ(checked_.hash, other.checked_.hash) && loaded_.types == other.loaded_.types;
    const bool as_recorded =
        (differ(checked_.as_recorded, other.checked_.as_recorded) || differ(recorded_, other.recorded_)) &&
        has_recorded_fields_of(other);
    if (!as_played && !as_recorded) return std::nullopt;
    return static_cast<Tick>(next_ - 1);
}

}  // namespace lockstep::viewer::detail
