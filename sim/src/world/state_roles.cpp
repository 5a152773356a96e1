#include <algorithm>

#include <lockstep/sim/fields/path.hpp>
#include <lockstep/sim/world/state_roles.hpp>

namespace lockstep {
namespace {

std::optional<Value> role_field(const EntityFields& entity, ElementRole role) {
    const Value* element = find_field(entity.elements, role.element);
    return element != nullptr ? element->field(role.field) : std::nullopt;
}

struct LocatedMember {
    TypeId type = 0;
    std::string path;
};

/// Searches structs within structs. A struct's own members come before those of the structs in it.
template <class Wanted>
std::optional<LocatedMember> locate_member(const Schema& schema, TypeId id, const std::string& path,
                                           Wanted wanted) {
    const Type& type = schema.types[id];
    if (type.kind != Kind::record) return std::nullopt;
    for (const Member& member : type.members) {
        if (wanted(member)) return LocatedMember{member.type, member_path(path, member.name)};
    }
    for (const Member& member : type.members) {
        if (schema.types[member.type].kind != Kind::record) continue;
        if (auto found = locate_member(schema, member.type, member_path(path, member.name), wanted))
            return found;
    }
    return std::nullopt;
}

}  // namespace

std::string_view role_text(const EntityFields& entity, ElementRole role) {
    const std::optional<Value> field = role_field(entity, role);
    return field ? field->text() : std::string_view();
}

std::string_view entity_label(const EntityFields& entity) {
    const std::string_view kind = role_text(entity, roles::kind);
    return kind.empty() ? role_text(entity, roles::look) : kind;
}

std::optional<std::vector<Name>> entity_states(const EntityFields& entity) {
    const std::optional<Value> names = role_field(entity, roles::states);
    if (!names) return std::nullopt;
    std::vector<Name> states;
    for (const Value& name : names->items()) {
        if (name.kind() == Kind::name && name.bits() != 0)
            states.push_back(Name::from_id(static_cast<std::uint32_t>(name.bits())));
    }
    return states;
}

StateRoles::StateRoles(const Schema& schema) {
    if (schema.types.empty()) return;
    const Type& root = schema.types[schema.root()];

    const auto holds_entities = [&](const Member& member) {
        return schema.types[member.type].kind == Kind::entities;
    };
    if (root.kind == Kind::entities) entities_type = schema.root();
    if (const auto entities = locate_member(schema, schema.root(), "", holds_entities)) {
        entities_type = entities->type;
        entities_path = entities->path;
    }
    has_states = entities_type && schema.types[*entities_type].member(roles::states.element) != nullptr;

    const auto is_outcome = [](const Member& member) { return member.name == roles::outcome; };
    if (const auto outcome = locate_member(schema, schema.root(), "", is_outcome)) {
        outcome_path = outcome->path;
        const Member* result = schema.types[outcome->type].member("result");
        if (result != nullptr && schema.types[result->type].kind == Kind::text)
            result_path = member_path(outcome_path, result->name);
    }

    for (const char* name : {"globals", "state"}) {
        if (root.member(name) != nullptr) game_paths.emplace_back(name);
    }
}

std::vector<EntityFields> StateRoles::entities_in(const Value& state) const {
    const std::optional<Value> entities = entities_type ? state.find(entities_path) : std::nullopt;
    return entities ? entities->entities() : std::vector<EntityFields>();
}

std::optional<Value> StateRoles::outcome_in(const Value& state) const {
    return outcome_path.empty() ? std::nullopt : state.find(outcome_path);
}

}  // namespace lockstep
