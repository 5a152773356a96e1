#include "preview/specimen.hpp"

#include <algorithm>
#include <set>

#include <lockstep/sim/content.hpp>
#include <lockstep/sim/world/state_roles.hpp>

namespace lockstep::editor {
namespace {

constexpr const char* specimen_name = "(preview)";

/// Every other resource is left empty, since only its name can matter.
std::string specimen_content(const Document& document, const Datum& recipe) {
    const Datum* all = document.find({"resource"});
    Datum resources;
    std::set<std::string> lineage;
    for (const Datum* layer = &recipe; all != nullptr && layer != nullptr;) {
        const Datum* base = layer->find("base");
        layer = base != nullptr && lineage.insert(base->text).second ? all->find(base->text) : nullptr;
    }
    if (all != nullptr && all->form == Datum::Form::table) {
        resources.items.reserve(all->items.size() + 1);
        for (const Datum& one : all->items)
            resources.items.push_back(lineage.contains(one.key) ? one : Datum{.key = one.key});
    }
    return "resource = " + to_text(resources.set(specimen_name, recipe)) + "\n";
}

Specimen spawn_specimen(const Rules& rules, const std::string& content) {
    World world(rules, {.content = {{"preview.toml", content}}});
    for (const auto& [name, text] : world.service<Content>().names().entries())
        world.names().add({text, name});
    const Name resource{std::string_view(specimen_name)};
    const Entity id = rules.elements().find<Pose>() ? spawn(world, resource, Pose{}) : spawn(world, resource);
    world.settle();
    Specimen specimen;
    if (const Collider* collider = rules.elements().find<Collider>() ? world.get<Collider>(id) : nullptr)
        specimen.collider = *collider;
    world.scene(specimen.scene);
    std::erase_if(specimen.scene.entities, [&](const SceneEntity& shown) { return shown.id != id; });
    specimen.scene.hud.clear();
    specimen.scene.avatars.clear();
    return specimen;
}

}  // namespace

Datum specimen_recipe(const Datum& placement) {
    Datum recipe;
    if (const Datum* resource = placement.find("resource")) recipe.set("base", *resource);
    // The elements that decide how an entity is drawn and picked.
    for (const std::string_view element : std::initializer_list<std::string_view>{
             roles::look.element, roles::states.element, "Bones", "Collider"}) {
        if (const Datum* values = placement.find(element)) recipe.set(std::string(element), *values);
    }
    return recipe;
}

Specimen make_specimen(const Rules& rules, const Document& document, const Datum& recipe) {
    try {
        return spawn_specimen(rules, specimen_content(document, recipe));
    } catch (const std::exception&) {
        // `inspect` reports the mistake.
        const Datum* base = recipe.find("base");
        if (base == nullptr || recipe.items.size() == 1) return {};
        return make_specimen(rules, document, Datum().set("base", *base));
    }
}

}  // namespace lockstep::editor
