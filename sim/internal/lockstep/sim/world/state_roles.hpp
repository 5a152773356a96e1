#pragma once

/// What the parts of a state mean to the tools: where the entities are, which field is an entity's name, its
/// kind or its states, and which is the outcome of the match.
///
/// A schema stores no roles. They follow from the names below, so an old replay and a game behind a pipe have
/// them too. The names are in stored files, and can never change.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <lockstep/sim/fields/value.hpp>

namespace lockstep {

/// A field of an element.
struct ElementRole {
    std::string_view element;
    std::string_view field;
};

namespace roles {

/// The name that a level or a script gave to one entity.
inline constexpr ElementRole name{"Tag", "name"};
/// The resource that an entity was made from.
inline constexpr ElementRole kind{"Origin", "resource"};
inline constexpr ElementRole look{"Visual", "look"};
/// A list of the named states that an entity is in.
inline constexpr ElementRole states{"States", "names"};
/// A field of this name, in any struct of the state that is in no container, says how the match ended.
inline constexpr std::string_view outcome = "outcome";

/// Whether an element says which entity this is. Spawning sets those, and neither content nor a script may.
constexpr bool is_identity(std::string_view element) {
    return element == name.element || element == kind.element;
}

}  // namespace roles

/// The text of the field that has this role; empty if the entity lacks it.
std::string_view role_text(const EntityFields& entity, ElementRole role);
/// What reports call an entity: its kind, or else its look. Empty if it has neither.
std::string_view entity_label(const EntityFields& entity);
/// Nothing if the entity has no field for states.
std::optional<std::vector<Name>> entity_states(const EntityFields& entity);

/// Where the states of one schema keep what. Each path is from the top of the state.
struct StateRoles {
    /// The schema is sound, or else empty.
    explicit StateRoles(const Schema& schema);

    /// Those of `state`, which has this schema. None if it has no place for them.
    std::vector<EntityFields> entities_in(const Value& state) const;
    std::optional<Value> outcome_in(const Value& state) const;

    /// The type whose members are the elements, and its path.
    std::optional<TypeId> entities_type;
    std::string entities_path;
    /// Whether an entity can have a field for states.
    bool has_states = false;

    /// Empty if there is no outcome.
    std::string outcome_path;
    /// The text within the outcome, such as `won`. Empty if it has none.
    std::string result_path;

    /// What is the game's own, beside its entities: the globals of a `World`, or the struct of any other
    /// game.
    std::vector<std::string> game_paths;
};

}  // namespace lockstep
