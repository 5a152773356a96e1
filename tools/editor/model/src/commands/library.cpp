#include <algorithm>

#include <lockstep/editor/library.hpp>
#include <lockstep/sim/base/error.hpp>
#include <lockstep/sim/content/node.hpp>

#include "lookup.hpp"

namespace lockstep::editor {
namespace commands {
namespace {

std::vector<std::string> defined_names(const Document& document, const std::string& kind) {
    std::vector<std::string> names;
    if (const Datum* all = document.find({kind}); has_form(all, Datum::Form::table)) {
        for (const Datum& item : all->items) {
            if (!item.erased) names.push_back(item.key);
        }
    }
    std::ranges::sort(names);
    return names;
}

void require_undefined(const Document& document, const std::string& kind, const std::string& name) {
    require_usable_name(name);
    if (document.find({kind, name}) != nullptr)
        throw Error("there is already a " + kind + ' ' + loading::quote(name));
}

void require_no_heirs(const Document& document, const std::string& kind, const std::string& name) {
    if (document.find({kind, name}) == nullptr)
        throw Error("there is no " + kind + ' ' + loading::quote(name));
    for (const std::string& other : defined_names(document, kind)) {
        if (other != name && text_in(document.find({kind, other}), "base") == name)
            throw Error(kind + ' ' + loading::quote(other) + " inherits from " + loading::quote(name));
    }
}

void require_unused(const Document& document, const Path& list, const std::string& key,
                    const std::string& resource) {
    const Datum* items = document.find(list);
    for (const std::size_t index : table_indices(items)) {
        if (text_in(child(items, index), key) != resource) continue;
        throw Error(loading::quote(resource) + (key == "spawn" ? " is spawned by " : " is placed at ") +
                    to_text(list / index));
    }
}

/// Adds to `table` what it lacks of `base`.
void inherit_into(Datum& table, const Datum& base) {
    if (table.form != Datum::Form::table || base.form != Datum::Form::table) return;
    for (const Datum& item : base.items) {
        const auto own = std::ranges::find(table.items, item.key, &Datum::key);
        if (own == table.items.end()) {
            table.items.push_back(item);
        } else {
            inherit_into(*own, item);
        }
    }
}

Datum playable_like(const Document& document, const std::string& like) {
    require_defined(document, "level", like);
    Datum level;
    for (const std::string& name : ancestry(document, "level", like)) {
        Datum wanted;
        for (const Datum& item : document.find(level_path(name))->items) {
            if (item.form == Datum::Form::table || item.key == "spawn_points") wanted.items.push_back(item);
        }
        inherit_into(level, wanted);
    }
    return level;
}

}  // namespace
}  // namespace commands

Path resource_path(const std::string& resource) { return {"resource", resource}; }
Path level_path(const std::string& level) { return {"level", level}; }

std::vector<std::string> list_resources(const Document& document) {
    return commands::defined_names(document, "resource");
}
std::vector<std::string> list_levels(const Document& document) {
    return commands::defined_names(document, "level");
}

void add_resource(Document& document, const std::string& name, const std::string& base) {
    commands::require_undefined(document, "resource", name);
    Datum resource;
    if (base.empty()) {
        resource.set("Pose", {});
    } else {
        commands::require_defined(document, "resource", base);
        resource.set("base", Datum::string(base));
    }
    document.edit("Add resource " + name, [&] { document.set(resource_path(name), resource); });
}

void set_resource_base(Document& document, const std::string& resource, const std::string& base) {
    commands::require_defined(document, "resource", resource);
    if (!base.empty()) commands::require_defined(document, "resource", base);
    if (std::ranges::count(commands::ancestry(document, "resource", base), resource) != 0)
        throw Error(loading::quote(resource) + " would inherit from itself");
    const Path path = resource_path(resource) / "base";
    document.edit("Set the base of " + resource,
                  [&] { base.empty() ? document.erase(path) : document.set(path, Datum::string(base)); });
}

void remove_resource(Document& document, const std::string& resource) {
    commands::require_no_heirs(document, "resource", resource);
    for (const std::string& level : list_levels(document)) {
        commands::require_unused(document, level_path(level) / "place", "resource", resource);
        commands::require_unused(document, level_path(level) / "wires", "spawn", resource);
    }
    document.edit("Remove resource " + resource, [&] { document.erase(resource_path(resource)); });
}

void add_level(Document& document, const std::string& name, const std::string& like) {
    commands::require_undefined(document, "level", name);
    const Datum level = like.empty() ? Datum() : commands::playable_like(document, like);
    document.edit("Add level " + name, [&] { document.set(level_path(name), level); });
}

void remove_level(Document& document, const std::string& level) {
    commands::require_no_heirs(document, "level", level);
    document.edit("Remove level " + level, [&] { document.erase(level_path(level)); });
}

}  // namespace lockstep::editor
