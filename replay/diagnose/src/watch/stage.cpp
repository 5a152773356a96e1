#include "watch/stage.hpp"

#include <algorithm>
#include <cstring>

#include <lockstep/replay/state/text.hpp>

namespace lockstep::detail {
namespace {

std::uint64_t comparable_bits(std::uint64_t bits, const protocol::Location& location) {
    if (location.form == Residence::Form::number) return bits;
    if (location.form == Residence::Form::opaque || location.stride == 0) return bits != 0 ? 1 : 0;
    return bits == 0 ? UINT32_MAX : (bits - location.base) / location.stride;
}

template <class T>
std::optional<T> optional_member(const Debugger::Json& object, const char* key) {
    return object.contains(key) && !object[key].is_null() ? std::optional(object[key].get<T>())
                                                          : std::nullopt;
}

/// `until` ends each history at that time.
std::vector<History> histories_from(const Debugger::Json& events,
                                    const std::vector<protocol::Location>& locations, bool reused,
                                    std::size_t until = SIZE_MAX) {
    std::vector<History> histories(locations.size());
    std::vector<std::uint32_t> counts(locations.size());
    for (std::uint32_t time = 0; time < std::min(events.size(), until); ++time) {
        const Debugger::Json& event = events[time];
        const std::size_t target = event.at("target");
        const protocol::Location& location = locations.at(target);
        const std::uint32_t ordinal = event.contains("freed") ? 0 : counts[target]++;
        if (event.contains("freed") || (reused && event.at("by_allocator"))) {
            histories[target].clear();
            continue;
        }
        histories[target].push_back(
            {location, ordinal, time, event.value("clock", 0U), comparable_bits(event.at("before"), location),
             comparable_bits(event.at("value"), location), stack_from(event.at("stack")), event.at("by_game"),
             optional_member<bool>(event, "unoptimised"), optional_member<std::uint64_t>(event, "source")});
    }
    return histories;
}

}  // namespace

Stage::Stage(const InspectedMatch& match, const TickInput& input, SystemSpan span)
    : match_(match), input_(&input), span_(span), held_(match) {
    held_.advance(input, span.first);
}

Stage::Stage(const InspectedMatch& match, std::function<void()> action)
    : match_(match), action_(std::move(action)), held_(match) {}

void Stage::before(const std::function<void()>& look) const {
    const Clone clone(match_);
    look();
}

const protocol::Pause& Stage::run() {
    Clone& clone = clone_.emplace(match_);
    if (action_) {
        action_();
    } else {
        pause_ = clone.advance(*input_, span_.end);
    }
    return pause_;
}

Debugger& Stage::debugger() {
    if (!debugger_) debugger_.emplace([&match = match_] { match.check_interrupt(); });
    return *debugger_;
}

void Stage::start(const char* request, Debugger::Json details) {
    Debugger& gdb = debugger();
    gdb.start(request, clone_.emplace(match_).process(), std::move(details));
    if (!action_) clone_->start_advance(*input_, span_.end);
}

Debugger::Json Stage::finish() {
    if (action_) {
        action_();
    } else {
        clone_.value().finish_advance();
    }
    clone_.reset();
    return debugger().finish();
}

std::size_t Stage::words_of(const protocol::Location& location) {
    return static_cast<std::size_t>((location.address % 8 + location.size + 7) / 8);
}

void Stage::start_watch(const std::vector<protocol::Location>& locations, bool reused) {
    watched_ = locations;
    reused_ = reused;
    Debugger::Json targets = Debugger::Json::array();
    for (const protocol::Location& location : locations)
        targets.push_back({{"address", location.address}, {"size", location.size}});
    start("watch", {{"targets", targets}, {"frees", reused}, {"script_place", pause_.script_place}});
}

// The debugger asks for another run when it has learnt of a call that copies.
Debugger::Json Stage::finish_watch_events() {
    for (;; start_watch(watched_, reused_)) {
        Debugger::Json result = finish();
        if (!result.at("again")) return std::move(result.at("events"));
    }
}

std::vector<History> Stage::finish_watch() {
    return histories_from(finish_watch_events(), watched_, reused_);
}

std::optional<History> Stage::through_copy(const History& history, std::size_t index) {
    const SeenWrite& copy = history.at(index);
    if (!copy.source) return std::nullopt;
    protocol::Location source = copy.location;
    source.address = *copy.source;
    start_watch({source, copy.location}, true);
    const Debugger::Json events = finish_watch_events();
    std::size_t time = 0;
    for (std::uint32_t left = copy.ordinal + 1; time < events.size(); ++time) {
        if (events[time].at("target") == 1 && !events[time].contains("freed") && --left == 0) break;
    }
    History earlier = histories_from(events, watched_, true, time).front();
    // A copy that shifts an array writes over its own source.
    if (!earlier.empty() && earlier.back().value != copy.value && earlier.back().before == copy.value)
        earlier.pop_back();
    if (time == events.size() || (!earlier.empty() && earlier.back().value != copy.value))
        return std::nullopt;
    // A source that nothing wrote must be where the field was before.
    bool was_state = false;
    if (earlier.empty())
        before([&] { was_state = match_.locate({}, {source.address}).offsets.front().has_value(); });
    if (earlier.empty() && !was_state) return std::nullopt;
    earlier.insert(earlier.end(), history.begin() + static_cast<std::ptrdiff_t>(index) + 1, history.end());
    return earlier;
}

std::optional<std::string> value_text(const SeenWrite& write, const Value& field) {
    if (field.kind() == Kind::optional)
        return field.items().empty() ? std::nullopt : value_text(write, field.items().front());
    const std::uint32_t size = scalar_size(field.kind());
    if (write.location.form == Residence::Form::opaque || size == 0) return std::nullopt;
    std::array<std::uint8_t, sizeof write.value> bytes{};
    store_little(bytes.data(), write.value);
    const Schema schema{{field.type()}, field.schema().names};
    try {
        return to_text(Value(schema, ByteView(bytes).first(size)));
    } catch (const Error&) {
        // On the way, a bool or an enum may hold what it must not.
        return std::to_string(write.value);
    }
}

}  // namespace lockstep::detail
