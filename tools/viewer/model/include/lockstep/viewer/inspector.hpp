#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include <lockstep/sim/scene.hpp>
#include <lockstep/sim/snapshot.hpp>

namespace lockstep::viewer {

/// A field of the state, or of one entity wherever that is.
struct FieldRef {
    std::optional<Entity> entity;
    /// Such as `runners[2].speed`, or for an entity `Weapon.spread`.
    std::string path;

    friend bool operator==(const FieldRef&, const FieldRef&) = default;
};

/// The fields of one entity, or of a whole state.
struct Scope {
    /// From the top of the state. Empty for the state itself.
    std::string path;
    std::vector<Field> fields;
    /// Set unless it is the whole state.
    std::optional<Entity> entity;
    /// The entity is a value that is no record, which `fields` has as `value`.
    bool wrapped = false;

    /// The path from the top of the state for one from here.
    std::string top_path(const std::string& own) const;
};

/// A `World` says which fields are an entity's, and `scene`, of the same tick, may. Otherwise they are
/// somewhere in the whole state, and that is the scope. One that does not exist has no fields.
Scope scope_of(const Value& state, std::optional<Entity> entity, const Scene& scene);

/// Nothing if the field is not there.
std::optional<Value> value_at(const Value& state, const FieldRef& field, const Scene& scene);

}  // namespace lockstep::viewer
