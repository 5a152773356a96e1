#include "layers.hpp"

#include "lookup.hpp"

namespace lockstep::editor::commands {

OwnerKind kind_of_owner(const Path& owner) {
    if (owner.size() < 2 || !std::holds_alternative<std::string>(owner[1])) return OwnerKind::plain;
    if (owner.size() == 2 && owner[0] == Step("resource")) return OwnerKind::resource;
    if (owner[0] != Step("level")) return OwnerKind::plain;
    if (owner.size() == 2) return OwnerKind::level;
    return owner.size() == 4 && owner[2] == Step("place") ? OwnerKind::placement : OwnerKind::plain;
}

LayerStack owner_layers(const Document& document, const Path& owner) {
    const Datum* own = document.find(owner);
    if (!has_form(own, Datum::Form::table)) return {};
    LayerStack layers{{own}};
    const OwnerKind kind = kind_of_owner(owner);
    if (kind == OwnerKind::plain) return layers;
    const std::string family = kind == OwnerKind::level ? "level" : "resource";
    const std::string base = text_in(own, kind == OwnerKind::placement ? "resource" : "base");
    for (const std::string& name : ancestry(document, family, base)) {
        const Datum* table = document.find({family, name});
        if (table == own) break;
        layers.push_back({table, ValueSource::inherited, name});
    }
    return layers;
}

LayerStack inherited_layers(LayerStack layers) {
    std::erase_if(layers, [](const Layer& layer) { return layer.source == ValueSource::own; });
    return layers;
}

LayerStack element_layers(const LayerStack& owner, const std::string& element) {
    LayerStack layers;
    for (const Layer& layer : owner) {
        const Datum* table = child(layer.datum, element);
        if (has_form(table, Datum::Form::boolean) && table->text == "false") break;
        if (table != nullptr) layers.push_back({table, layer.source, layer.from});
    }
    return layers;
}

LayerStack member_layers(const LayerStack& layers, const FieldType& type, std::size_t member) {
    LayerStack inner;
    for (const Layer& layer : layers) {
        const bool by_index = type.kind == FieldKind::array || is_short_form(layer.datum, type);
        const Datum* written =
            by_index ? child(layer.datum, member) : child(layer.datum, type.members[member].name);
        if (written != nullptr) inner.push_back({written, layer.source, layer.from});
        if (type.kind == FieldKind::array) break;
    }
    return inner;
}

bool is_short_form(const Datum* written, const FieldType& type) {
    return type.kind == FieldKind::record && has_form(written, Datum::Form::array) &&
           written->items.size() == type.members.size();
}

Step member_step(const FieldType& type, std::size_t member) {
    return type.kind == FieldKind::array ? Step(member) : Step(type.members[member].name);
}

const Datum* reference_text(const Datum* written) {
    if (written != nullptr && written->items.size() == 1) written = &written->items.front();
    return has_form(written, Datum::Form::string) ? written : nullptr;
}

}  // namespace lockstep::editor::commands
