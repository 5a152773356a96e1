#include <utility>

#include <lockstep/replay/tick_view.hpp>

#include "game_call.hpp"

namespace lockstep::cases {

Value StateReader::read(const Simulation& simulation) {
    const std::uint64_t revision = simulation.schema_revision();
    if (revision == 0 || revision != revision_) {
        revision_ = 0;
        Schema schema = simulation.schema();
        snapshot_.schema.names = std::move(schema.names);
        if (!layout_ || schema.types != snapshot_.schema.types) {
            layout_.reset();
            snapshot_.schema.types = std::move(schema.types);
            layout_.emplace(snapshot_.schema);
            roles_ = StateRoles(snapshot_.schema);
            entities_path_ = FieldPath(roles_.entities_path);
        }
        revision_ = revision;
    }
    simulation.save(snapshot_.state);
    return {*layout_, snapshot_.state};
}

TickView::TickView(const Simulation& simulation, StateReader& reader)
    : simulation_(simulation), abilities_(simulation.abilities()), reader_(reader) {}

const std::optional<Value>& TickView::state() {
    if (!state_ && abilities_.fields)
        state_ = detail::call_game_at_tick(simulation_, detail::while_state_read,
                                           [&] { return reader_.read(simulation_); });
    return state_;
}

const std::vector<Field>& TickView::fields() {
    if (fields_) return *fields_;
    return fields_.emplace(state() ? state_->fields() : std::vector<Field>());
}

const Schema& TickView::schema() {
    state();
    return reader_.snapshot_.schema;
}

const StateRoles& TickView::state_roles() {
    state();
    return reader_.roles_;
}

const std::optional<Value>& TickView::world() {
    if (world_ || !state_roles().entities_type) return world_;
    world_ = state_;
    for (const FieldPath::Step& step : reader_.entities_path_.steps()) world_ = world_->field(step.text);
    return world_;
}

const std::vector<EntityFields>& TickView::entities() {
    if (entities_) return *entities_;
    if (world()) return entities_.emplace(world_->entities());
    std::vector<EntityFields> shown;
    shown.reserve(scene().entities.size());
    for (const SceneEntity& entity : scene().entities) shown.push_back({entity.id, {}});
    return entities_.emplace(std::move(shown));
}

const Scene& TickView::scene() {
    if (!std::exchange(has_read_scene_, true) && abilities_.scene)
        detail::read_scene(simulation_, reader_.scene_);
    return reader_.scene_;
}

const std::vector<RuleEvent>& TickView::rule_events() {
    if (rule_events_) return *rule_events_;
    if (!abilities_.events) return rule_events_.emplace();
    return rule_events_.emplace(detail::call_game_at_tick(simulation_, detail::while_events_read,
                                                          [&] { return simulation_.events(); }));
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
