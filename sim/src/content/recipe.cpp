#include "content/recipe.hpp"

#include <algorithm>

#include <lockstep/sim/world/state_roles.hpp>

#include "content/scratch.hpp"

namespace lockstep::loading {
namespace {

/// The element, or the spec, that a table such as `Weapon` speaks of. Either may not exist.
class RecipePart {
public:
    RecipePart(const Layout* layout, Recipe::Values& values) : layout_(layout), values_(&values) {}

    bool exists() const { return layout_ != nullptr; }
    bool changed() const { return changed_; }

    void drop() { changed_ |= exists() && values_->erase(layout_->index) != 0; }
    void add() { changed_ |= exists() && values_->try_emplace(layout_->index, layout_->defaults).second; }

    bool write(const Node& field, const Binder& binder) {
        const bool known = exists() && binder.write_field(field, *layout_, values_->at(layout_->index));
        changed_ |= known;
        return known;
    }

    /// Refuses, at `place`, a value that the rules do not allow as a whole.
    void check(Place place) const {
        if (!exists() || !layout_->check) return;
        try {
            layout_->check(Scratch(layout_->type, values_->at(layout_->index)).data());
        } catch (const Error& error) {
            place.fail(error.what());
        }
    }

    std::vector<std::string> field_names() const {
        return exists() ? layout_->shape.field_names() : std::vector<std::string>();
    }

private:
    const Layout* layout_;
    Recipe::Values* values_;
    bool changed_ = false;
};

void apply_parts(const Node& table, RecipePart& element, RecipePart& spec, const Binder& binder) {
    if (table.is(Node::Form::boolean) && table.text == "false") {
        element.drop();
        return spec.drop();
    }
    if (!table.is(Node::Form::table))
        table.refuse(table.key, "a table, {} for the defaults, or false to drop it");
    element.add();
    spec.add();
    for (const Node& field : table.items) {
        const bool in_element = element.write(field, binder);
        if (spec.write(field, binder) || in_element) continue;
        std::vector<std::string> choices = spec.field_names();
        for (const std::string& name : element.field_names()) choices.push_back(name);
        field.refuse_key(table.key, choices);
    }
    // An override has no line, and is more likely at fault than the file.
    const auto overridden = std::find_if(table.items.begin(), table.items.end(),
                                         [](const Node& field) { return field.place.line == 0; });
    element.check(overridden != table.items.end() ? overridden->place : table.key_place);
}

}  // namespace

bool Recipe::apply(const Node& table, std::initializer_list<std::string_view> own_keys,
                   const Layouts& layouts, const Binder& binder) {
    bool specs_changed = false;
    for (const Node& item : table.items) {
        if (std::find(own_keys.begin(), own_keys.end(), item.key) != own_keys.end()) continue;
        if (roles::is_identity(item.key))
            item.key_place.fail(item.key + " comes from a placement's 'resource' or 'name'; remove it");
        RecipePart element(find_layout(layouts.elements, item.key), elements);
        RecipePart spec(find_layout(layouts.specs, item.key), specs);
        if (!element.exists() && !spec.exists()) {
            std::vector<std::string> choices(own_keys.begin(), own_keys.end());
            add_layout_names(layouts.elements, choices);
            add_layout_names(layouts.specs, choices);
            item.refuse_key(table.key.empty() ? "a placement" : "resource " + quote(table.key), choices);
        }
        apply_parts(item, element, spec, binder);
        specs_changed |= spec.changed();
    }
    return specs_changed;
}

Blueprint Recipe::blueprint(const Layouts& layouts) const {
    Blueprint parts;
    for (const auto& [index, encoded] : elements) {
        const PlainType& type = layouts.elements[index].type;
        parts.add(index, Scratch(type, encoded).data(), type.size);
    }
    return parts;
}

}  // namespace lockstep::loading
