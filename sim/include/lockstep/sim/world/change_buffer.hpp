#pragma once

#include <cstdint>
#include <vector>

#include <lockstep/sim/world/blueprint.hpp>
#include <lockstep/sim/world/entity_store.hpp>

namespace lockstep::detail {

/// Spawns, destroys, changes of elements and sorts, held back until nothing is iterating.
class ChangeBuffer {
public:
    /// Add the new entity's elements to the result, before the next change.
    Blueprint& spawn(Entity reserved) { return begin(Action::spawn, reserved); }
    /// Add the new or replaced elements to the result, before the next change.
    Blueprint& add(Entity id) { return begin(Action::add, id); }
    void remove(Entity id, std::uint32_t element) { begin(Action::remove, id, element); }
    void destroy(Entity id) { begin(Action::destroy, id); }
    void sort_by_position(std::uint32_t pose) { begin(Action::sort, {}, pose); }

    bool empty() const { return changes_.empty(); }
    /// Makes the changes in the order asked, skipping those to entities that are gone, and forgets them.
    void apply(EntityStore& store);
    void clear();

private:
    enum class Action : std::uint8_t { spawn, add, remove, destroy, sort };

    struct Change {
        Action action;
        Entity id;
        std::uint32_t element;
        std::uint32_t first_part;
    };

    Blueprint& begin(Action action, Entity id, std::uint32_t element = 0);

    void apply(EntityStore& store, const Change& change, std::span<const Blueprint::Part> parts);

    std::vector<Change> changes_;
    Blueprint values_;
    ElementSet elements_;
};

}  // namespace lockstep::detail
