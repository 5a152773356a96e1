#include <deque>
#include <utility>

#include <lockstep/sim/base/error.hpp>
#include <lockstep/sim/base/suggest.hpp>
#include <lockstep/sim/content.hpp>
#include <lockstep/sim/world/state_roles.hpp>

#include "content/loader.hpp"
#include "content/overrides.hpp"
#include "content/tree.hpp"
#include "content/wiring.hpp"

namespace lockstep {
namespace loading {
namespace {

std::string choose_level(const Node& levels, const std::string& wanted) {
    if (wanted.empty()) return levels.items.empty() ? "" : levels.items.front().key;
    if (levels.find(wanted) == nullptr)
        throw Error("the content has no level " + quote(wanted) + "; " + suggest(wanted, levels.keys()));
    return wanted;
}

std::vector<Bytes> read_settings(const Node& tree, const Layouts& layouts, const Binder& binder) {
    std::vector<Bytes> values;
    values.reserve(layouts.settings.size());
    for (const Layout& layout : layouts.settings) values.push_back(layout.defaults);
    for (const Node& table : tree.items) {
        if (const Layout* layout = find_layout(layouts.settings, table.key)) {
            binder.write(table, *layout, values[layout->index]);
        } else if (table.key != "resource" && table.key != "level") {
            std::vector<std::string> choices{"resource", "level"};
            add_layout_names(layouts.settings, choices);
            table.refuse_key("content", choices);
        }
    }
    return values;
}

void read_resources(Library& library, const Binder& binder) {
    for (const Node& resource : library.resource_nodes.items) {
        Recipe& recipe = library.resources[resource.key];
        for (const Node* layer : lineage(library.resource_nodes, resource)) {
            recipe.apply(*layer, {"base"}, library.layouts, binder);
            if (layer != &resource) recipe.bases.emplace_back(layer->key);
        }
        recipe.elements[library.rules.elements().index_of<Origin>()] =
            to_bytes(Origin{binder.name(resource.key, resource.key_place)});
    }
}

/// Reads the level that `loaded` names, and checks the others.
void read_levels(const Node& levels, const Library& library, Loaded& loaded) {
    for (const Node& level : levels.items) {
        const std::vector<const Node*> layers = lineage(levels, level);
        if (level.key == loaded.level.name) {
            for (const Node* layer : layers) read_level(*layer, library, loaded);
            read_wires(layers, library, loaded);
        } else {
            Loaded unused{.settings = loaded.settings};
            read_level(level, library, unused);
            read_wires(layers, library, unused);
        }
    }
}

detail::ConstantTable spec_table(const Layout& spec, const std::map<std::string, Recipe>& resources) {
    std::map<Name, ByteView> values;
    for (const auto& [text, recipe] : resources) {
        if (const auto found = recipe.specs.find(spec.index); found != recipe.specs.end())
            values.emplace(Name(text), found->second);
    }
    return {spec.type, spec.defaults, values};
}

}  // namespace
}  // namespace loading

Content::Content(const World& world) : rules_(&world.rules()), state_names_(world.names()) {
    using namespace loading;
    const Setup& setup = world.setup();
    const Layouts layouts(*rules_);
    Node tree = read_tree(setup.content);
    definitions(tree, "resource");
    Loaded loaded{.names = world.names(),
                  .level = {.name = choose_level(definitions(tree, "level"), setup.level)}};

    std::deque<Override> overrides;
    for (const auto& [key, value] : setup.overrides)
        overrides.emplace_back(key, value).apply(tree, layouts, loaded.level.name);

    Library library{*rules_, layouts, setup.content, definitions(tree, "resource")};
    const Binder binder(library.resource_nodes, loaded.names);
    loaded.settings = read_settings(tree, layouts, binder);
    read_resources(library, binder);
    read_levels(definitions(tree, "level"), library, loaded);
    state_names_.add_all_in(tree);
    state_names_.check();
    library.resources.merge(loaded.derived);

    for (const auto& [text, recipe] : library.resources)
        resources_.emplace(Name(text), Resource{Name(text), text, recipe.blueprint(layouts), recipe.bases});
    for (const Layout& spec : layouts.specs) specs_.push_back(spec_table(spec, library.resources));
    for (const Layout& table : layouts.settings)
        settings_.emplace_back(table.type, loaded.settings[table.index]);
    names_ = std::move(loaded.names);
    level_ = std::move(loaded.level);
}

const Resource* Content::find(Name resource) const {
    const auto found = resources_.find(resource);
    return found == resources_.end() ? nullptr : &found->second;
}

const Resource& Content::at(Name resource) const {
    if (const Resource* found = find(resource)) return *found;
    if (!resource)
        throw Error("the game needs a resource, and the setting or field that should name it is empty");
    const std::string_view text = names_.text(resource);
    const std::string which =
        text.empty() ? "with the name id " + std::to_string(resource.id()) : loading::quote(text);
    throw Error("the game needs a resource " + which + ", which the content lacks; add it");
}

void add_content(Rules& rules) {
    if (!rules.first_use("content")) return;
    rules.element<Origin>(roles::kind.element);
    rules.element<Tag>(roles::name.element);
    rules.service<Content>();
    rules.content_kind(".toml");
    loading::add_wiring(rules);
    rules.start([](World& world) {
        const Content& loaded = world.service<Content>();
        for (const auto& [name, text] : loaded.names().entries()) world.names().add({text, name});
        for (const Blueprint& placement : loaded.level().placements) world.spawn(placement);
    });
}

Entity find_tagged(const World& world, Name name) {
    Entity found;
    world.each<Tag>([&](Entity id, const Tag& tag) {
        if (!found && tag.name == name) found = id;
    });
    return found;
}

}  // namespace lockstep
