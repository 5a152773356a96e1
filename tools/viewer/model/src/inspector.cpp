#include <lockstep/sim/fields/path.hpp>
#include <lockstep/sim/fields/value_lists.hpp>
#include <lockstep/sim/world/state_roles.hpp>
#include <lockstep/viewer/inspector.hpp>

namespace lockstep::viewer {

std::string Scope::top_path(const std::string& own) const {
    if (wrapped) return path + own.substr(std::string_view("value").size());
    return path.empty() || own.empty() ? path + own : path + '.' + own;
}

Scope scope_of(const Value& state, std::optional<Entity> entity, const Scene& scene) {
    if (!entity) return {"", state.fields()};
    if (!scene.paths.empty()) {
        const auto path = scene.paths.find(*entity);
        std::optional<Value> home = path != scene.paths.end() ? state.find(path->second) : std::nullopt;
        if (!home) return {.entity = entity};
        if (home->kind() == Kind::optional && !home->items().empty()) home = home->items().front();
        if (home->kind() == Kind::record) return {path->second, home->fields(), entity};
        return {path->second, {{"value", *home}}, entity, true};
    }
    const StateRoles layout(state.schema());
    if (!layout.entities_type) return {"", state.fields()};
    std::optional<EntityFields> found = find_entity(state.find(layout.entities_path).value(), entity->index);
    if (!found || found->id != *entity) return {.entity = entity};
    return {item_path(layout.entities_path, entity->index), std::move(found->elements), entity};
}

std::optional<Value> value_at(const Value& state, const FieldRef& field, const Scene& scene) {
    const std::optional<FieldPath> path = FieldPath::parse(field.path);
    if (!path) return std::nullopt;
    for (const PathMatch& match : path->follow(scope_of(state, field.entity, scene).fields)) {
        if (match.value) return match.value;
    }
    return std::nullopt;
}

}  // namespace lockstep::viewer
