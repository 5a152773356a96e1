#pragma once

#include <optional>
#include <string>
#include <vector>

#include <lockstep/sim/fields/path.hpp>
#include <lockstep/sim/fields/value_lists.hpp>
#include <lockstep/sim/scene.hpp>
#include <lockstep/sim/simulation.hpp>
#include <lockstep/sim/world/state_roles.hpp>

namespace lockstep::cases {

/// Reads one simulation tick after tick. It keeps its memory, and asks for the schema only when that changes.
class StateReader {
public:
    StateReader() = default;
    StateReader(const StateReader&) = delete;
    StateReader& operator=(const StateReader&) = delete;

    /// Call it before reading another simulation.
    void forget() { revision_ = 0; }

private:
    friend class TickView;

    Value read(const Simulation& simulation);

    std::uint64_t revision_ = 0;
    Snapshot snapshot_;
    std::optional<SchemaLayout> layout_;
    StateRoles roles_{Schema()};
    FieldPath entities_path_{""};
    Scene scene_;
};

/// One tick of a match. It asks the game for each thing once, and only when that is wanted.
class TickView {
public:
    /// What it gives lasts until `reader` is used for another tick.
    TickView(const Simulation& simulation, StateReader& reader);
    TickView(const TickView&) = delete;
    TickView& operator=(const TickView&) = delete;

    Tick tick() const { return simulation_.tick(); }
    const Abilities& abilities() const { return abilities_; }

    /// These four are empty for a game that does not list its fields.
    const std::optional<Value>& state();
    const Schema& schema();
    const std::vector<Field>& fields();
    const StateRoles& state_roles();
    /// The part of the state that holds its entities, if it has one.
    const std::optional<Value>& world();
    /// Those of the state, or else those of the scene, which have no elements. This walks all of them.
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
    StateReader& reader_;
    std::optional<Value> state_;
    std::optional<Value> world_;
    std::optional<std::vector<Field>> fields_;
    std::optional<std::vector<EntityFields>> entities_;
    bool has_read_scene_ = false;
    std::optional<std::vector<RuleEvent>> rule_events_;
};

}  // namespace lockstep::cases
