#include <algorithm>
#include <set>

#include <lockstep/replay/player.hpp>
#include <lockstep/replay/query.hpp>
#include <lockstep/replay/query/condition_watch.hpp>
#include <lockstep/replay/query/event_watch.hpp>
#include <lockstep/replay/stored_simulation.hpp>

#include "cases/predicate.hpp"
#include "query/field_watch.hpp"

namespace lockstep::query {
namespace {

/// The events that a query wants.
class EventFilter {
public:
    EventFilter(const Query& query, const std::vector<std::string>& game_events, cases::TickView& first)
        : query_(query),
          entities_(query.event_entities, false),
          known_(game_events.begin(), game_events.end()) {
        cases::expect_events(first.abilities());
        entities_.check(first);
    }

    /// Call on every tick. An entity counts if it is picked on that tick or on the one before.
    std::vector<Occurrence> read(cases::TickView& view) {
        std::vector<Occurrence> events = watch_.read(view);
        const bool picks = !query_.event_entities.empty();
        if (picks) {
            entities_.search(view);
            picked_before_ = std::exchange(picked_, entities_.pick_ids(view));
            std::ranges::sort(picked_);
        }
        std::erase_if(events, [&](const Occurrence& event) {
            known_.insert(event.name);
            if (!query_.all_events && std::ranges::find(query_.events, event.name) == query_.events.end())
                return true;
            return picks && !std::ranges::binary_search(picked_, event.entity) &&
                   !std::ranges::binary_search(picked_before_, event.entity);
        });
        return events;
    }

    void expect_found() const {
        entities_.expect_seen();
        for (const std::string& name : query_.events) cases::expect_known_event(name, known_);
    }

private:
    const Query& query_;
    EventWatch watch_{EventWatch::Kinds::from_state};
    cases::EntityQuery entities_;
    std::set<std::string> known_;
    std::vector<Entity> picked_;
    std::vector<Entity> picked_before_;
};

/// Puts a query to one tick after another.
class Inquiry {
public:
    Inquiry(const Query& query, const Listener& listener, const std::vector<std::string>& game_events,
            cases::TickView& first)
        : query_(query), listener_(listener) {
        for (const FieldQuestion& field : query.fields) fields_.emplace_back(field, first);
        for (const Expectation& condition : query.conditions)
            conditions_.emplace_back(condition, game_events).read(first);
        if (query.all_events || !query.events.empty()) events_.emplace(query, game_events, first);
        if (listener.start)
            listener.start(events_ || std::ranges::any_of(fields_, &FieldWatch::about_entities));
    }

    /// A tick that is not `wanted` only prepares the next.
    void read(cases::TickView& view, bool wanted, bool last) {
        const bool holds = read_conditions(view, wanted);
        for (FieldWatch& field : fields_) {
            field.search(view);
            if (!holds || !listener_.field) continue;
            if (!query_.last_only) field.read(view, listener_.field);
            if (query_.last_only && last) field.read_once(view, listener_.field);
        }
        if (!events_) return;
        for (const Occurrence& event : events_->read(view)) {
            if (holds && listener_.event)
                listener_.event({view.tick(), event.entity, event.kind, event.name});
        }
    }

    void close_span() {
        if (span_ && listener_.span) listener_.span(*span_);
        span_.reset();
    }

    std::optional<std::string> never_found(cases::TickView& view) const try {
        for (const FieldWatch& field : fields_) field.expect_found(view);
        for (const ConditionWatch& condition : conditions_) condition.expect_found(view);
        if (events_) events_->expect_found();
        return std::nullopt;
    } catch (const StepError&) {
        throw;
    } catch (const Error& error) {
        return error.what();
    }

private:
    bool read_conditions(cases::TickView& view, bool wanted) {
        if (conditions_.empty()) return wanted;
        bool holds = wanted;
        std::string found;
        for (ConditionWatch& condition : conditions_) {
            const std::optional<std::string> finding = condition.read(view);
            holds = holds && finding;
            if (holds && !span_) found += (found.empty() ? "" : "; ") + *finding;
        }
        if (!holds) close_span();
        if (holds && !span_) span_ = {.from = view.tick(), .found = std::move(found)};
        if (holds) span_->to = view.tick();
        return holds;
    }

    const Query& query_;
    const Listener& listener_;
    std::vector<FieldWatch> fields_;
    std::vector<ConditionWatch> conditions_;
    std::optional<EventFilter> events_;
    std::optional<Span> span_;
};

/// The ticks of a replay in order, from its game or else from the file.
class Ticks {
public:
    Ticks(const Replay& replay, const std::optional<Game>& game) {
        if (game) {
            player_.emplace(replay, *game);
        } else {
            stored_.emplace(replay);
        }
    }

    const Simulation& simulation() const {
        if (player_) return player_->simulation();
        return *stored_;
    }

    /// Returns false, with the cause in `answer`, unless that is the recorded state.
    bool go_to(Tick tick, const Progress& progress, Answer& answer) {
        if (stored_) stored_->go_to(tick);
        if (stored_ || (tick == player_->tick() + 1 && player_->step())) return true;
        // A seek finds out whether a keyframe is to blame for a step that does not match.
        reader.forget();
        if (player_->seek(tick, progress)) return true;
        answer.leaves_recording_at = tick;
        answer.obstacle = player_->check().obstacle;
        return false;
    }

    cases::StateReader reader;

private:
    std::optional<Player> player_;
    std::optional<detail::StoredSimulation> stored_;
};

}  // namespace

Answer ask(const Replay& replay, const std::optional<Game>& game, const Query& query,
           const Listener& listener) {
    const Tick from = query.from.value_or(replay.first_tick());
    const Tick to = query.to.value_or(replay.last_tick());
    // The run starts and ends on a hash, so that all that it gives has been checked. It starts before `from`,
    // since a state that is loaded has lost its events.
    const Tick first = replay.last_hashed_tick(from > replay.first_tick() ? from - 1 : from);
    const Tick last = replay.next_hashed_tick(to);

    Answer answer;
    Ticks ticks(replay, game);
    std::optional<Inquiry> inquiry;
    for (Tick tick = first; ticks.go_to(tick, listener.progress, answer); ++tick) {
        cases::TickView view(ticks.simulation(), ticks.reader);
        if (!inquiry)
            inquiry.emplace(query, listener, game ? game->info.events : std::vector<std::string>(), view);
        inquiry->read(view, tick >= from && tick <= to, tick == to);
        if (listener.progress) listener.progress(tick - first, last - first);
        if (tick < last) continue;
        answer.never_found = inquiry->never_found(view);
        break;
    }
    if (inquiry) inquiry->close_span();
    return answer;
}

}  // namespace lockstep::query
