#include "cases/moment.hpp"

#include <algorithm>

#include "game_call.hpp"

namespace lockstep::cases {

Moment::Moment(const Simulation& simulation) : simulation_(simulation), abilities_(simulation.abilities()) {}

const std::vector<Field>& Moment::fields() {
    if (fields_) return *fields_;
    if (!abilities_.fields) return fields_.emplace();
    snapshot_ = detail::call_game_at_tick(simulation_, [&] { return simulation_.snapshot(); });
    return fields_.emplace(snapshot_.fields().fields());
}

const Schema& Moment::schema() {
    fields();
    return snapshot_.schema;
}

const Value* Moment::entity_store() {
    for (const Field& field : fields()) {
        if (field.value.kind() == Kind::entities) return &field.value;
    }
    return nullptr;
}

const Type* Moment::entity_type() {
    const Value* store = entity_store();
    return store != nullptr ? &store->type() : nullptr;
}

const std::vector<EntityFields>& Moment::entities() {
    if (entities_) return *entities_;
    if (const Value* store = entity_store()) return entities_.emplace(store->entities());
    std::vector<EntityFields> shown;
    shown.reserve(scene().entities.size());
    for (const SceneEntity& entity : scene().entities) shown.push_back({entity.id, {}});
    return entities_.emplace(std::move(shown));
}

const Scene& Moment::scene() {
    if (scene_) return *scene_;
    Scene& scene = scene_.emplace();
    if (abilities_.scene) detail::call_game_at_tick(simulation_, [&] { simulation_.scene(scene); });
    return scene;
}

const std::vector<RuleEvent>& Moment::rule_events() {
    if (rule_events_) return *rule_events_;
    if (!abilities_.events) return rule_events_.emplace();
    return rule_events_.emplace(detail::call_game_at_tick(simulation_, [&] { return simulation_.events(); }));
}

bool Moment::can_have_states(const EntityFields& entity) {
    const Type* type = entity_type();
    return type == nullptr || std::ranges::count(type->members, "States", &Member::name) == 0 ||
           find_field(entity.elements, "States") != nullptr || !states_of(entity).empty();
}

std::vector<Name> Moment::states_of(const EntityFields& entity) {
    std::vector<Name> states;
    const Value* element = find_field(entity.elements, "States");
    if (const std::optional<Value> names = element != nullptr ? element->find("names") : std::nullopt) {
        for (const Value& name : names->items()) {
            if (name.kind() == Kind::name && name.bits() != 0)
                states.push_back(Name::from_id(static_cast<std::uint32_t>(name.bits())));
        }
        return states;
    }
    for (const SceneEntity& shown : scene().entities) {
        if (shown.id != entity.id) continue;
        const std::span<const Name> names = scene().states_of(shown);
        states.insert(states.end(), names.begin(), names.end());
    }
    return states;
}

std::string Moment::text_of(Name name) {
    const std::string_view text = schema().names.text(name);
    return std::string(text.empty() ? scene().names.text(name) : text);
}

std::vector<std::string> Moment::known_names() {
    std::vector<std::string> names;
    for (const NameTable* table : {&schema().names, &scene().names}) {
        for (const auto& [name, text] : table->entries()) names.push_back(text);
    }
    return names;
}

}  // namespace lockstep::cases
