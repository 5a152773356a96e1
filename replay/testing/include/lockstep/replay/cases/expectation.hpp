#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include <lockstep/sim/base/types.hpp>

namespace lockstep {

/// A value as a case writes it. The field that it is compared with decides how it is read.
struct Literal {
    /// An exact decimal, `true`, `false`, or the contents of a string.
    std::string text;
    bool quoted = false;
};

/// What a value must be: all of the parts that are given.
struct Condition {
    std::optional<Literal> is;
    std::optional<Literal> is_not;
    std::optional<Literal> min;
    std::optional<Literal> max;

    bool empty() const { return !is && !is_not && !min && !max; }
};

/// Picks the entities that fit all of the parts that are given.
struct Selector {
    std::string tag;
    std::string resource;
    /// The avatar that the scene names for this player.
    std::optional<std::uint32_t> player;
    /// An `Entity::index`.
    std::optional<std::uint32_t> id;
    /// An element.
    std::string with;
    /// Conditions by path.
    std::map<std::string, Condition> where;

    bool empty() const {
        return tag.empty() && resource.empty() && !player && !id && with.empty() && where.empty();
    }
};

/// On which ticks of its span an expectation must hold.
enum class When { at, by, always, never };

/// One `[[expect]]` of a case; see docs/reference/cases.md. It has a `field`, a `state` or an `event`, or
/// only a `count`.
struct Expectation {
    Selector entities;
    std::string field;
    std::string state;
    std::string event;
    /// For a field. For a state, `is = false` turns it round.
    Condition value;
    /// Of the events, of the items of the field, or else of the entities.
    Condition count;

    When when = When::at;
    /// The first tick of the span, unless that is the match's. `after = N` is `from` N + 1. `at` has none.
    std::optional<Tick> from;
    /// The last tick of the span, unless that is the match's. It is the tick of `at` and of `by`.
    std::optional<Tick> to;

    /// Where its file has it; 0 if it was never in a file.
    std::uint32_t line = 0;
};

/// One line for people, such as `Health.points of tag "boss" is at most 0 by tick 300`.
std::string to_text(const Expectation& expectation);

}  // namespace lockstep
