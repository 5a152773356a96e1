#pragma once

/// How the AI sees and finds its way. These only read the world, so thinkers and bots share them.

#include <optional>

#include <outpost/ai.hpp>
#include <outpost/combat.hpp>

#include <lockstep/sim/navigation.hpp>
#include <lockstep/sim/physics.hpp>

namespace outpost {

/// One body that is making up its mind.
struct Agent {
    Entity id;
    Vec2 position;
    Team team;
    const Duty& duty;
    const Duty::Spec& senses;
};

struct Sighting {
    Entity enemy;
    Vec2 position;
};

/// Where an agent wants to go on this turn.
struct Move {
    /// A unit vector, or zero to stay.
    Vec2 direction;
    /// A door in the way, or what the agent came for.
    Entity use;
};

/// Sets the throttle and steering that take a tank along `direction`.
void steer(Intent& intent, const Pose& tank, Vec2 direction);

class Tactics {
public:
    explicit Tactics(const World& world);

    /// The agent's present enemy while that is in sight, or else the nearest that is.
    std::optional<Sighting> look(const Agent& agent) const;
    Move advance(const Agent& agent, const std::optional<Sighting>& seen) const;
    /// Along a path that may lead through doors.
    Move head_to(const Agent& agent, Vec2 goal, bool shared_goal = false) const;

private:
    std::optional<Vec2> position_of(Entity id) const;
    std::optional<Sighting> sight(const Agent& agent, Entity enemy) const;
    Entity free_gun(const Agent& agent) const;
    Move go_and_use(const Agent& agent, Entity thing) const;

    const World& world_;
    const Physics& physics_;
    const Navigation& navigation_;
};

}  // namespace outpost
