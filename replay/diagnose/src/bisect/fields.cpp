#include <set>

#include <lockstep/replay/bisect/step.hpp>
#include <lockstep/replay/state/schema_changes.hpp>
#include <lockstep/replay/state/text.hpp>

namespace lockstep {
namespace {

std::string_view given_name(const EntityFields& entity) {
    for (const auto& [element, field] : {std::pair("Origin", "resource"), std::pair("Visual", "look")}) {
        const Value* holder = find_field(entity.elements, element);
        const std::optional<Value> name = holder != nullptr ? holder->find(field) : std::nullopt;
        if (name && (name->kind() == Kind::name || name->kind() == Kind::text) && !name->text().empty())
            return name->text();
    }
    return {};
}

void name_entities(const Value& value, const std::set<Entity>& wanted, std::map<Entity, std::string>& names) {
    if (value.kind() == Kind::record) {
        for (const Field& field : value.fields()) name_entities(field.value, wanted, names);
    } else if (value.kind() == Kind::entities) {
        for (const EntityFields& entity : value.entities()) {
            if (!wanted.contains(entity.id)) continue;
            if (const std::string_view name = given_name(entity); !name.empty())
                names.emplace(entity.id, name);
        }
    }
}

}  // namespace

FieldDifferences compare_states(const Snapshot& a, const Snapshot& b, DiffOptions options) {
    FieldDifferences result{diff(a.fields(), b.fields(), options), {}, schema_changes(a.schema, b.schema)};
    std::set<Entity> wanted;
    for (const Difference& difference : result.differences) {
        if (difference.entity) wanted.insert(*difference.entity);
    }
    for (const Snapshot* side : {&a, &b}) {
        if (result.entity_names.size() < wanted.size())
            name_entities(side->fields(), wanted, result.entity_names);
    }
    return result;
}

std::string subject_of(const Difference& difference, const FieldDifferences& fields) {
    if (!difference.entity) return difference.path;
    const auto name = fields.entity_names.find(*difference.entity);
    return (name != fields.entity_names.end() ? name->second : "entity") + " " + to_text(*difference.entity) +
           (difference.path.empty() ? "" : "  " + difference.path);
}

}  // namespace lockstep
