#include "cases/tick_view.hpp"

#include <utility>

#include "game_call.hpp"

namespace lockstep::cases {

TickView::TickView(const Simulation& simulation)
    : simulation_(simulation), abilities_(simulation.abilities()) {}

const std::vector<Field>& TickView::fields() {
    if (fields_) return *fields_;
    if (!abilities_.fields) return fields_.emplace();
    snapshot_ = detail::call_game_at_tick(simulation_, [&] { return simulation_.snapshot(); });
    return fields_.emplace(state_.emplace(snapshot_.fields()).fields());
}

const Schema& TickView::schema() {
    fields();
    return snapshot_.schema;
}

const StateRoles& TickView::state_roles() { return roles_ ? *roles_ : roles_.emplace(schema()); }

const std::vector<EntityFields>& TickView::entities() {
    if (entities_) return *entities_;
    if (state_roles().entities_type) return entities_.emplace(state_roles().entities_in(*state_));
    std::vector<EntityFields> shown;
    shown.reserve(scene().entities.size());
    for (const SceneEntity& entity : scene().entities) shown.push_back({entity.id, {}});
    return entities_.emplace(std::move(shown));
}

const Scene& TickView::scene() {
    if (scene_) return *scene_;
    Scene& scene = scene_.emplace();
    if (abilities_.scene) detail::call_game_at_tick(simulation_, [&] { simulation_.scene(scene); });
    return scene;
}

const std::vector<RuleEvent>& TickView::rule_events() {
    if (rule_events_) return *rule_events_;
    if (!abilities_.events) return rule_events_.emplace();
    return rule_events_.emplace(detail::call_game_at_tick(simulation_, [&] { return simulation_.events(); }));
}

bool TickView::can_have_states(const EntityFields& entity) {
    return !state_roles().has_states || entity_states(entity) || !states_of(entity).empty();
}

std::vector<Name> TickView::states_of(const EntityFields& entity) {
    if (std::optional<std::vector<Name>> stored = entity_states(entity)) return std::move(*stored);
    std::vector<Name> states;
    for (const SceneEntity& shown : scene().entities) {
        if (shown.id != entity.id) continue;
        const std::span<const Name> names = scene().states_of(shown);
        states.insert(states.end(), names.begin(), names.end());
    }
    return states;
}

std::string TickView::text_of(Name name) {
    const std::string_view text = schema().names.text(name);
    return std::string(text.empty() ? scene().names.text(name) : text);
}

std::vector<std::string> TickView::known_names() {
    std::vector<std::string> names;
    for (const NameTable* table : {&schema().names, &scene().names}) {
        for (const auto& [name, text] : table->entries()) names.push_back(text);
    }
    return names;
}

}  // namespace lockstep::cases
