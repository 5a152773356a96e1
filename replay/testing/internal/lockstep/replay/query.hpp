#pragma once

/// Questions about a recorded match, in the language of cases. See docs/reference/query.md.

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <lockstep/replay/cases/expectation.hpp>
#include <lockstep/replay/replay.hpp>

namespace lockstep::query {

/// A path, and the entities that it starts in. With none picked, it starts at the top of the state, or else
/// with an element, of every entity that has it.
struct FieldQuestion {
    std::string path;
    Selector entities;
    /// Only values that fit this are given.
    Condition value;
};

struct Query {
    std::vector<FieldQuestion> fields;
    /// Gives each field once, at the last tick, in place of its changes.
    bool last_only = false;

    std::vector<std::string> events;
    bool all_events = false;
    /// If it picks any, only their events count.
    Selector event_entities;

    /// Fields and events are read only on the ticks where all of these hold.
    std::vector<Expectation> conditions;

    std::optional<Tick> from;
    std::optional<Tick> to;
};

/// A new value of a field, or an event. Its views last only for the call that gives it.
struct Finding {
    Tick tick = 0;
    Entity entity;
    /// The entity's resource or look.
    std::string_view kind;
    /// The event's name, or the field's path with no wildcard left, from the entity if there is one.
    std::string_view name;
    /// Nothing for an event, and for a field that is no longer there.
    std::optional<Value> value;
};

/// Ticks in a row on which the conditions hold.
struct Span {
    Tick from = 0;
    Tick to = 0;
    /// What was found on the first.
    std::string found;
};

/// Each is optional, and is called in order of time.
struct Listener {
    /// Once the query is known to fit the game, with whether its findings can have entities.
    std::function<void(bool about_entities)> start;
    std::function<void(const Finding&)> field;
    std::function<void(const Finding&)> event;
    std::function<void(const Span&)> span;
    /// In ticks.
    Progress progress;
};

struct Answer {
    /// The first tick that is not known to be the recorded one. The findings end before it.
    std::optional<Tick> leaves_recording_at;
    /// Why that tick could not be compared; empty if it differs.
    std::string obstacle;
    /// A name, a key or an entity that the query gives and the match never has, with a suggestion.
    std::optional<std::string> never_found;
};

/// Plays `replay` once, and checks its hashes on the way. With no game, it reads the states and scenes that
/// the replay stores. Throws `Error` if the query does not fit the game, or the game fails.
Answer ask(const Replay& replay, const std::optional<Game>& game, const Query& query,
           const Listener& listener);

}  // namespace lockstep::query
