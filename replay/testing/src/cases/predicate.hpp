#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "cases/entity_query.hpp"
#include "cases/path_type_check.hpp"

namespace lockstep::cases {

/// These throw `Error` if the game can tell of no events, or of none by that name.
void expect_events(const Abilities& abilities);
void expect_known_event(const std::string& name, const std::set<std::string>& known);

/// How a predicate stands on one tick.
struct Evaluation {
    /// What was found where it first holds, and where it first does not. Neither, if nothing was
    /// picked.
    std::optional<std::string> fit;
    std::optional<std::string> misfit;
    /// Whether any path led to a value, or any entity can have states.
    bool has_value = false;
    std::uint64_t events = 0;
};

/// The part of an expectation that says what, apart from when. Mistakes throw `Error`, with no place.
class Predicate {
public:
    Predicate(const Expectation& expectation, const std::vector<std::string>& game_events);

    /// Call on the first tick.
    void check(TickView& view);
    /// Call on every tick. It looks for the names and entities that are not yet known to exist.
    void search(TickView& view);
    /// Call on the last tick. Throws for those that were never found.
    void expect_found(TickView& view) const;
    /// Throws for a field that is in a list which was always empty, and so may be mistyped.
    void expect_field_known() const;

    /// Call on the tick before the first `read`, so that an event of an entity that is gone still counts.
    void prepare(TickView& view);
    Evaluation read(TickView& view);
    /// Whether an evaluation of one tick is as the expectation wants it.
    bool holds(const Evaluation& evaluation) const;
    /// As `EntityQuery::is_gone`.
    bool subject_is_gone(TickView& view) const { return query_.is_gone(view); }

private:
    void search_key(const FieldPath& path, KeySpellingCheck& key, TickView& view) const;
    /// Returns whether the schema knows its type yet.
    bool check_field(TickView& view);
    void read_field(const std::vector<PathMatch>& found, const std::string& owner,
                    Evaluation& evaluation) const;
    Evaluation read_state(TickView& view) const;
    Evaluation read_events(TickView& view);

    Expectation expectation_;
    EntityQuery query_;
    std::optional<FieldPath> path_;
    std::optional<KeySpellingCheck> key_;
    PathTypeCheck type_;
    std::vector<std::string> unconfirmed_names_;
    std::set<std::string> known_events_;
    std::set<Entity> picked_before_;
};

}  // namespace lockstep::cases
