#include <set>
#include <utility>

#include <lockstep/sim/content/elements.hpp>

#include "content/loader.hpp"
#include "content/scalars.hpp"
#include "content/tree.hpp"

namespace lockstep::loading {
namespace {

const std::pair<const std::string, Recipe>& placed_resource(const Node& placement, const Library& library) {
    const Node* name = placement.find("resource");
    if (name == nullptr) placement.place.fail("this placement names no resource; add resource = \"NAME\"");
    const auto found = library.resources.find(name->expect(Node::Form::string, "resource").text);
    if (found == library.resources.end()) refuse_reference(name->place, library.resource_nodes, name->text);
    return *found;
}

void place_pose(const Node& placement, const Library& library, Recipe& recipe) {
    if (placement.find("at") == nullptr && placement.find("heading") == nullptr) return;
    const std::optional<std::uint32_t> index = library.rules.elements().find<Pose>();
    if (!index) placement.place.fail("this game has no Pose element; remove 'at' and 'heading'");
    Bytes& pose =
        recipe.elements.try_emplace(*index, library.layouts.elements[*index].defaults).first->second;
    to_bytes(read_pose(placement, from_bytes<Pose>(pose)), pose);
}

}  // namespace

std::set<std::string> tags_of(const Node& placements) {
    std::map<std::string, Place> places;
    std::set<std::string> tags;
    for (const Node& placement : placements.items) {
        const Node* name = placement.expect(Node::Form::table, "a placement").find("name");
        if (name == nullptr) continue;
        if (name->expect(Node::Form::string, "name").text.empty())
            name->refuse("name", "a name, or leave it out");
        if (const auto [first, is_new] = places.emplace(name->text, name->place); !is_new) {
            name->place.fail("the name " + quote(name->text) + " is already used at " + first->second.text() +
                             "; rename one of them");
        }
        tags.insert(name->text);
    }
    return tags;
}

Pose read_pose(const Node& table, Pose pose) {
    if (const Node* at = table.find("at")) {
        if (!at->is(Node::Form::array) || at->items.size() < 2 || at->items.size() > 3)
            at->refuse("at", "[x, y] or [x, y, z]");
        pose.position.x = read_fixed(at->items[0], "at", coordinate_bounds);
        pose.position.y = read_fixed(at->items[1], "at", coordinate_bounds);
        if (at->items.size() == 3) pose.position.z = read_fixed(at->items[2], "at");
    }
    if (const Node* heading = table.find("heading"))
        pose.rotation = Quat::from_heading(read_angle(*heading, "heading"));
    return pose;
}

void read_placements(const Node& placements, const Library& library, Loaded& out) {
    const std::set<std::string> tags = tags_of(placements);
    const Binder binder(library.resource_nodes, out.names, &tags);
    const Catalog<PlainType>& elements = library.rules.elements();
    out.derived.clear();
    out.level.placements.clear();
    for (const Node& placement : placements.items) {
        const auto& [resource, inherited] = placed_resource(placement, library);
        const Node* tag = placement.find("name");
        Recipe recipe = inherited;
        if (recipe.apply(placement, {"resource", "name", "at", "heading"}, library.layouts, binder)) {
            const std::string name =
                resource +
                (tag != nullptr ? '@' + tag->text : '[' + std::to_string(out.level.placements.size()) + ']');
            recipe.bases.emplace_back(resource);
            recipe.elements[elements.index_of<Origin>()] =
                to_bytes(Origin{binder.name(name, placement.place)});
            out.derived.emplace(name, recipe);
        }
        place_pose(placement, library, recipe);
        if (tag != nullptr)
            recipe.elements[elements.index_of<Tag>()] = to_bytes(Tag{binder.name(tag->text, tag->place)});
        out.level.placements.push_back(recipe.blueprint(library.layouts));
    }
}

}  // namespace lockstep::loading
