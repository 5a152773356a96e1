#pragma once

#include <optional>
#include <string>
#include <vector>

#include <lockstep/sim/scene.hpp>
#include <lockstep/sim/simulation.hpp>
#include <lockstep/sim/world/state_roles.hpp>

namespace lockstep::cases {

/// One tick of a match. It asks the game for each thing once, and only when that is wanted.
class TickView {
public:
    explicit TickView(const Simulation& simulation);
    TickView(const TickView&) = delete;
    TickView& operator=(const TickView&) = delete;

    Tick tick() const { return simulation_.tick(); }
    const Abilities& abilities() const { return abilities_; }

    /// These three are empty for a game that does not list its fields.
    const Schema& schema();
    const std::vector<Field>& fields();
    const StateRoles& state_roles();
    /// Those of the state, or else those of the scene, which have no elements.
    const std::vector<EntityFields>& entities();
    /// Empty for a game that has none.
    const Scene& scene();
    const std::vector<RuleEvent>& rule_events();

    /// False if the game has an element for states, and the entity lacks it.
    bool can_have_states(const EntityFields& entity);
    /// The named states of an entity.
    std::vector<Name> states_of(const EntityFields& entity);
    /// Empty if neither the state nor the scene knows it.
    std::string text_of(Name name);
    std::vector<std::string> known_names();

private:
    const Simulation& simulation_;
    Abilities abilities_;
    Snapshot snapshot_;
    std::optional<Value> state_;
    std::optional<std::vector<Field>> fields_;
    std::optional<StateRoles> roles_;
    std::optional<std::vector<EntityFields>> entities_;
    std::optional<Scene> scene_;
    std::optional<std::vector<RuleEvent>> rule_events_;
};

}  // namespace lockstep::cases
