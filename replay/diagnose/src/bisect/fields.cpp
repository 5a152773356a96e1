#include <set>

#include <lockstep/replay/bisect/step.hpp>
#include <lockstep/replay/state/schema_changes.hpp>
#include <lockstep/replay/state/text.hpp>
#include <lockstep/sim/world/state_roles.hpp>

namespace lockstep {
namespace {

void name_entities(const Value& state, const std::set<Entity>& wanted, std::map<Entity, std::string>& names) {
    for (const EntityFields& entity : StateRoles(state.schema()).entities_in(state)) {
        if (!wanted.contains(entity.id)) continue;
        if (const std::string_view name = entity_label(entity); !name.empty()) names.emplace(entity.id, name);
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
