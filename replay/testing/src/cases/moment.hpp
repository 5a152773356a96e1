#pragma once

#include <optional>
#include <string>
#include <vector>

#include <lockstep/sim/scene.hpp>
#include <lockstep/sim/simulation.hpp>

namespace lockstep::cases {

/// One tick of a match. It asks the game for each thing once, and only when that is wanted.
class Moment {
public:
    explicit Moment(const Simulation& simulation);
    Moment(const Moment&) = delete;
    Moment& operator=(const Moment&) = delete;

    Tick tick() const { return simulation_.tick(); }
    const Abilities& abilities() const { return abilities_; }

    /// These two are empty for a game that does not list its fields.
    const Schema& schema();
    const std::vector<Field>& fields();
    /// The type whose members are the elements; null if the state holds no entities.
    const Type* entity_type();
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
    const Value* entity_store();

    const Simulation& simulation_;
    Abilities abilities_;
    Snapshot snapshot_;
    std::optional<std::vector<Field>> fields_;
    std::optional<std::vector<EntityFields>> entities_;
    std::optional<Scene> scene_;
    std::optional<std::vector<RuleEvent>> rule_events_;
};

}  // namespace lockstep::cases
