#pragma once

/// Inheritance: the tables that have a say in an owner's values.

#include <string>
#include <vector>

#include <lockstep/editor/fields.hpp>

namespace lockstep::editor::commands {

enum class OwnerKind { resource, placement, level, plain };
OwnerKind kind_of_owner(const Path& owner);

/// What one resource, placement or level writes for a value. It lasts until the document changes.
struct Layer {
    const Datum* datum = nullptr;
    ValueSource source = ValueSource::own;
    std::string from;
};

/// The nearest first.
using LayerStack = std::vector<Layer>;

LayerStack owner_layers(const Document& document, const Path& owner);
/// Without the owner's own.
LayerStack inherited_layers(LayerStack layers);
/// Those of an element, as far as one that drops it; none if the owner lacks it.
LayerStack element_layers(const LayerStack& owner, const std::string& element);
/// Those of one of the members of `type`. An array hides the arrays that it inherits.
LayerStack member_layers(const LayerStack& layers, const FieldType& type, std::size_t member);

/// Whether a record is written as `[1, 2]`.
bool is_short_form(const Datum* written, const FieldType& type);
/// The step from a record or an array to a member, as in `FieldValue::path`.
Step member_step(const FieldType& type, std::size_t member);
/// The string of a reference, which may also be written as a record; null if there is none.
const Datum* reference_text(const Datum* written);

}  // namespace lockstep::editor::commands
