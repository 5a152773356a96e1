#pragma once

#include <optional>
#include <string>
#include <vector>

#include <lockstep/replay/tick_view.hpp>

namespace lockstep::query {

struct ListedEntity {
    Entity id;
    /// Its resource, or else its look.
    Name kind;
    Name tag;
};

/// Replaces `out` with the entities of a state.
void list_entities(const Value& world, std::vector<ListedEntity>& out);
void list_entities(const Scene& scene, std::vector<ListedEntity>& out);

struct Occurrence {
    std::string name;
    /// Whether the rules sent it. Otherwise it is only in the scene.
    bool ruled = false;
    Entity entity;
    /// The entity's resource or look, even if it is gone by now. Empty if that is not known.
    std::string kind;
};

/// Gives each tick's events. One that the rules send and the scene shows under the same name counts once.
class EventWatch {
public:
    /// Where the kinds of entities come from. A state has them only in a `World`, and the scene then stands
    /// in.
    enum class Kinds { from_state, from_scene };

    explicit EventWatch(Kinds kinds) : kinds_(kinds) {}

    /// Call on consecutive ticks, so that it knows the entities that a tick has taken away.
    std::vector<Occurrence> read(cases::TickView& view);

private:
    void find_kinds(cases::TickView& view, std::vector<Occurrence>& events) const;

    Kinds kinds_;
    std::vector<ListedEntity> before_;
    std::vector<ListedEntity> now_;
};

}  // namespace lockstep::query
