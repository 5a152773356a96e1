#include "survey.hpp"

#include <algorithm>

#include <lockstep/replay/command_text.hpp>

namespace lockstep::viewer::detail {

void Survey::work() {
    const auto tick = static_cast<Tick>(next_);
    if (const std::optional<Tick> stale = std::exchange(stale_from_, std::nullopt)) {
        for (auto& [name, lane] : loaded_.timeline.lanes) lane.drop_from(*stale);
        std::erase_if(loaded_.timeline.lanes, [](const auto& named) { return named.second.ticks.empty(); });
        ++loaded_.timeline.lanes_revision;
    }
    runner_.or_fail([&] {
        runner_.move_towards(tick);
        if (!runner_.at(tick)) return;
        log_events(tick);
        checked_ = runner_.check();
        recorded_ = runner_.recorded_hash();
        loaded_.note_survey(tick, checked_.matches);
        ++next_;
    });
    if (done()) runner_.release();
}

void Survey::rewind(Tick tick) {
    if (tick >= next_) return;
    next_ = std::max(tick, loaded_.first());
    stale_from_ = static_cast<Tick>(next_);
    checked_ = {};
    recorded_.reset();
}

void Survey::log(const std::string& name, Lane::Sort sort, Lane::Entry entry) {
    Timeline& timeline = loaded_.timeline;
    if (timeline.lanes.size() == Timeline::most_lanes && !timeline.lanes.contains(name)) return;
    Lane& lane = timeline.lanes[name];
    lane.sort = std::min(lane.sort, sort);
    lane.add(std::move(entry));
    ++timeline.lanes_revision;
}

void Survey::log_events(Tick tick) {
    constexpr std::size_t longest_command = 200;
    cases::TickView view = runner_.view();
    for (query::Occurrence& event : events_.read(view))
        log(event.name, event.ruled ? Lane::Sort::rule : Lane::Sort::scene,
            {tick, event.entity, std::move(event.kind)});
    const std::optional<TickInput> input = runner_.input();
    for (std::uint32_t index = 0; input && index < input->command_count(); ++index) {
        const Command command = input->command(index);
        const CommandTypes& types = loaded_.input.command_types();
        const std::optional<lockstep::detail::Term> term =
            lockstep::detail::decode_command(command.bytes, types);
        const std::string text =
            lockstep::detail::command_text(command.bytes, types).substr(0, longest_command);
        log(term ? "command " + term->key : "command", Lane::Sort::command,
            {tick, {}, 'P' + std::to_string(command.player) + ' ' + text});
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
