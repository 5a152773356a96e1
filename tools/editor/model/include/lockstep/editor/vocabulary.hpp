#pragma once

#include <string>
#include <vector>

#include <lockstep/editor/datum.hpp>
#include <lockstep/sim/world/rules.hpp>

namespace lockstep::editor {

/// How a field is edited.
enum class FieldKind {
    boolean,
    integer,
    decimal,
    floating,
    angle,
    choice,
    name,
    resource,
    tag,
    record,
    array
};

/// A field that content can write, as its type's field list gives it.
struct FieldType {
    std::string name;
    FieldKind kind = FieldKind::record;
    /// The fields of a record, or one for each item of an array. A rotation is an `angle`, its heading.
    std::vector<FieldType> members;
    std::vector<std::string> choices;
    /// Of a number: those of `Rules::bounds`, or else of its type.
    double least = 0;
    double most = 0;
    /// What C++ gives it, unless it has members. A `Name` has no text to give, and is empty.
    Datum initial;
};

enum class ElementGroup { logic, physics, visuals };

/// An element and the spec of the same name, as the one table that content has for them.
struct ElementType {
    FieldType fields;
    ElementGroup group = ElementGroup::logic;
    /// Its fields that are state, and so can be set by a wire.
    std::vector<std::string> state_fields;
};

/// All that a game's content can say, each list by name.
struct Vocabulary {
    explicit Vocabulary(const Rules& rules);

    std::vector<std::string> element_names() const;
    std::vector<std::string> event_names() const;

    /// Those that a designer may add, so not `Origin` or `Tag`.
    std::vector<ElementType> elements;
    std::vector<FieldType> events;
    std::vector<FieldType> settings;
};

}  // namespace lockstep::editor
