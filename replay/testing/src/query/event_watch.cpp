#include <map>

#include <lockstep/replay/query/event_watch.hpp>
#include <lockstep/sim/content/resource.hpp>

namespace lockstep::query {
namespace {

/// Empty unless the table has a `Name` in that role.
ValueList names_in_role(const EntityTable& table, ElementRole role) {
    const std::optional<ValueList> cells = table.rows() != 0 ? table.column(role.element) : std::nullopt;
    const std::optional<Value> first = cells ? (*cells)[0].field(role.field) : std::nullopt;
    return first && first->kind() == Kind::name ? cells->parts_like(*first).value_or(ValueList())
                                                : ValueList();
}

Name name_in_row(const ValueList& names, std::uint32_t row) {
    return names.size() == 0 ? Name() : Name::from_id(load_little<std::uint32_t>(names[row].bytes().data()));
}

}  // namespace

void list_entities(const Value& world, std::vector<ListedEntity>& out) {
    out.clear();
    for_each_table(world, [&](const EntityTable& table) {
        ValueList kinds = names_in_role(table, roles::kind);
        if (kinds.size() == 0) kinds = names_in_role(table, roles::look);
        const ValueList tags = names_in_role(table, roles::name);
        for (std::uint32_t row = 0; row < table.rows(); ++row)
            out.push_back({table.id(row), name_in_row(kinds, row), name_in_row(tags, row)});
    });
}

void list_entities(const Scene& scene, std::vector<ListedEntity>& out) {
    out.clear();
    for (const SceneEntity& entity : scene.entities) out.push_back({entity.id, entity.look, {}});
}

std::vector<Occurrence> EventWatch::read(cases::TickView& view) {
    std::swap(before_, now_);
    if (kinds_ == Kinds::from_state && !view.world()) kinds_ = Kinds::from_scene;
    kinds_ == Kinds::from_state ? list_entities(*view.world(), now_) : list_entities(view.scene(), now_);

    std::vector<Occurrence> events;
    std::map<Name, std::size_t> unmatched;
    for (const RuleEvent& event : view.rule_events()) {
        events.push_back({event.name, true, event.target});
        ++unmatched[Name(event.name)];
    }
    for (const SceneEvent& event : view.scene().events) {
        if (const auto twin = unmatched.find(event.name); twin != unmatched.end() && twin->second != 0) {
            --twin->second;
        } else {
            events.push_back({std::string(view.scene().names.text(event.name)), false, event.entity});
        }
    }
    if (!events.empty()) find_kinds(view, events);
    return events;
}

void EventWatch::find_kinds(cases::TickView& view, std::vector<Occurrence>& events) const {
    std::map<Entity, Name> kinds;
    for (const Occurrence& event : events) kinds.emplace(event.entity, Name());
    for (const std::vector<ListedEntity>* list : {&before_, &now_}) {
        for (const ListedEntity& entity : *list) {
            if (const auto wanted = kinds.find(entity.id); wanted != kinds.end())
                wanted->second = entity.kind;
        }
    }
    const NameTable& names = kinds_ == Kinds::from_state ? view.schema().names : view.scene().names;
    for (Occurrence& event : events) event.kind = placed_resource_name(names.text(kinds[event.entity]));
}

}  // namespace lockstep::query
