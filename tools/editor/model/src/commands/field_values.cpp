#include <algorithm>
#include <ranges>

#include <lockstep/editor/fields.hpp>

#include "layers.hpp"
#include "lookup.hpp"

namespace lockstep::editor {
namespace commands {
namespace {

/// What has the wrong form shows as the initial value, and can still be reset.
Datum scalar_value(const FieldType& type, const LayerStack& layers) {
    if (layers.empty()) return type.initial;
    const Datum* nearest = layers.front().datum;
    if (type.kind == FieldKind::angle && !nearest->items.empty()) {
        Quat rotation = rotation_over(&type.initial);
        for (const auto& layer : std::views::reverse(layers)) rotation = rotation_over(layer.datum, rotation);
        return degrees_datum(heading(rotation));
    }
    if (type.kind == FieldKind::resource || type.kind == FieldKind::tag) nearest = reference_text(nearest);
    return has_form(nearest, type.initial.form) ? Datum{nearest->form, nearest->text} : type.initial;
}

FieldValue resolve_field(const FieldType& root, const FieldType& type, const Path& path,
                         const LayerStack& layers) {
    FieldValue field{.type = &type, .path = path, .root = &root};
    if (type.members.empty()) field.value = scalar_value(type, layers);
    field.members.reserve(type.members.size());
    for (std::size_t i = 0; i < type.members.size(); ++i) {
        field.members.push_back(resolve_field(root, type.members[i], path / member_step(type, i),
                                              member_layers(layers, type, i)));
    }
    const auto nearest = std::ranges::find_if(layers, [&](const Layer& layer) {
        return type.kind != FieldKind::record ||
               std::ranges::any_of(field.members, [&](const FieldValue& member) {
                   return member.source == layer.source && member.from == layer.from;
               });
    });
    if (nearest != layers.end()) {
        field.source = nearest->source;
        field.from = nearest->from;
    }
    return field;
}

/// The source is the nearest, so that a field that any owner sets can be reset.
void merge_field(FieldValue& shared, const FieldValue& other) {
    shared.mixed = shared.mixed || shared.value.text != other.value.text;
    if (other.source > shared.source) {
        shared.source = other.source;
        shared.from = other.from;
    }
    for (std::size_t i = 0; i < shared.members.size(); ++i) {
        merge_field(shared.members[i], other.members[i]);
        shared.mixed = shared.mixed || shared.members[i].mixed;
    }
}

/// A placement's `at` and `heading`, as the `Pose` table that says the same.
Datum placed_pose(const Datum* placement) {
    Datum position;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        if (const Datum* number = child(child(placement, "at"), axis)) position.set({"xyz"[axis]}, *number);
    }
    Datum pose;
    if (!position.items.empty()) pose.set("position", position);
    if (const Datum* turn = child(placement, "heading")) pose.set("rotation", *turn);
    return pose;
}

}  // namespace
}  // namespace commands

std::vector<FieldValue> FieldEditor::values(const Path& owner) const {
    using namespace commands;
    const LayerStack tables = owner_layers(*document_, owner);
    std::vector<FieldValue> found;
    if (tables.empty()) return found;
    const OwnerKind kind = kind_of_owner(owner);
    if (kind == OwnerKind::level) {
        for (const FieldType& type : vocabulary_->settings) {
            LayerStack layers = element_layers(tables, type.name);
            if (const Datum* shared = document_->find({type.name}))
                layers.push_back({shared, ValueSource::inherited, "all levels"});
            found.push_back(resolve_field(type, type, {type.name}, layers));
        }
        return found;
    }
    const Datum pose = kind == OwnerKind::placement ? placed_pose(tables.front().datum) : Datum();
    for (const ElementType& element : vocabulary_->elements) {
        const FieldType& type = element.fields;
        LayerStack layers = element_layers(tables, type.name);
        if (type.name == "Pose" && !pose.items.empty()) layers.insert(layers.begin(), Layer{&pose});
        if (!layers.empty()) found.push_back(resolve_field(type, type, {type.name}, layers));
    }
    return found;
}

std::vector<FieldValue> FieldEditor::shared_values(std::span<const Path> owners) const {
    if (owners.empty()) return {};
    std::vector<FieldValue> shared = values(owners.front());
    for (const Path& owner : owners.subspan(1)) {
        const std::vector<FieldValue> own = values(owner);
        const auto twin_of = [&](const FieldValue& element) {
            return std::ranges::find(own, element.type, &FieldValue::type);
        };
        std::erase_if(shared, [&](const FieldValue& element) { return twin_of(element) == own.end(); });
        for (FieldValue& element : shared) commands::merge_field(element, *twin_of(element));
    }
    return shared;
}

bool FieldEditor::has_element(const Path& owner, const std::string& element) const {
    return !commands::element_layers(commands::owner_layers(*document_, owner), element).empty();
}

FieldValue FieldEditor::values(const Path& table, const FieldType& type) const {
    commands::LayerStack layers;
    if (const Datum* own = document_->find(table)) layers.push_back({own});
    return commands::resolve_field(type, type, {}, layers);
}

}  // namespace lockstep::editor
