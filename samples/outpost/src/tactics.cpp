#include "tactics.hpp"

#include <algorithm>

#include <lockstep/sim/world/attachment.hpp>
#include <lockstep/sim/world/controller.hpp>

#include "modules.hpp"
#include "nearby.hpp"

namespace outpost {
namespace {

constexpr Fixed arrival_distance = 1.5_fx;
constexpr Fixed follow_distance = 3.5_fx;
constexpr Fixed door_lookahead = 1.5_fx;

}  // namespace

void steer(Intent& intent, const Pose& tank, Vec2 direction) {
    if (direction == Vec2()) return;
    const std::int32_t turn = shortest_turn(heading(tank.rotation), heading(direction));
    intent.steering = std::clamp<Fixed>(mul_div(Fixed(-1), turn, (15_deg).raw()), -1, 1);
    intent.throttle = std::max<Fixed>(cos(Angle::from_raw(turn)), 0);
}

Tactics::Tactics(const World& world)
    : world_(world), physics_(world.service<Physics>()), navigation_(world.service<Navigation>()) {}

std::optional<Vec2> Tactics::position_of(Entity id) const {
    const Pose* pose = world_.get<Pose>(id);
    return pose != nullptr ? std::optional(pose->position.xy()) : std::nullopt;
}

std::optional<Sighting> Tactics::sight(const Agent& agent, Entity enemy) const {
    const std::optional<Vec2> there = position_of(enemy);
    if (!there || distance_squared(agent.position, *there) > square(agent.senses.sight)) return std::nullopt;
    const Ray line{.from = agent.position, .to = *there, .height = eye_height, .mask = layer::opaque};
    return physics_.is_clear(line) ? std::optional(Sighting{enemy, *there}) : std::nullopt;
}

std::optional<Sighting> Tactics::look(const Agent& agent) const {
    const Layers enemies = layer::enemies_of(agent.team);
    const Collider* known = world_.get<Collider>(agent.duty.enemy);
    if (known != nullptr && (known->layers & enemies) != 0 && !world_.has<Attachment>(agent.duty.enemy)) {
        if (const auto seen = sight(agent, agent.duty.enemy)) return seen;
    }
    const Entity nearest = physics_.nearest(agent.position, agent.senses.sight, enemies, agent.id);
    if (!nearest) return std::nullopt;
    std::optional<Sighting> best = sight(agent, nearest);
    if (best || physics_.walls().empty()) return best;

    world_.service<Nearby>().each(agent.position, agent.senses.sight, enemies, [&](Entity enemy) {
        const std::optional<Sighting> seen = sight(agent, enemy);
        if (seen && (!best || distance_squared(agent.position, seen->position) <
                                  distance_squared(agent.position, best->position)))
            best = seen;
    });
    return best;
}

Move Tactics::head_to(const Agent& agent, Vec2 goal, bool shared_goal) const {
    const PathOptions options{.opens_doors = true};
    Vec2 direction;
    if (shared_goal) {
        direction = navigation_.flow_direction(agent.position, goal, options).value_or(Vec2());
    } else if (const std::optional<Vec2> waypoint =
                   navigation_.next_waypoint(agent.position, goal, options)) {
        direction = normalized(*waypoint - agent.position);
    }
    const Ray ahead{.from = agent.position,
                    .to = agent.position + direction * door_lookahead,
                    .height = eye_height,
                    .mask = layer::door};
    const std::optional<RayHit> door = physics_.cast_ray(ahead);
    return {direction, door ? door->entity : Entity()};
}

Entity Tactics::free_gun(const Agent& agent) const {
    Entity nearest;
    Wide least = square(agent.senses.gun_range);
    if (least == 0) return nearest;
    world_.each<Seat, Controller, Pose, Tank*>(
        [&](Entity id, const Seat&, const Controller& controller, const Pose& pose, const Tank* tank) {
            const Wide gap = distance_squared(agent.position, pose.position.xy());
            if (tank != nullptr || controller.driver != Driver::none || gap >= least) return;
            nearest = id;
            least = gap;
        });
    return nearest;
}

Move Tactics::go_and_use(const Agent& agent, Entity thing) const {
    const std::optional<Vec2> there = position_of(thing);
    if (!there) return {};
    if (distance_squared(agent.position, *there) <= square(spec<Usable>(world_, thing).range))
        return {.use = thing};
    return head_to(agent, *there);
}

Move Tactics::advance(const Agent& agent, const std::optional<Sighting>& seen) const {
    const Order& order = agent.duty.order;
    const auto within = [&](Vec2 point, Fixed range) {
        return distance_squared(agent.position, point) <= square(range);
    };
    switch (order.kind) {
        case Task::hold:
            return go_and_use(agent, free_gun(agent));
        case Task::move:
            return within(order.goal, arrival_distance) ? Move() : head_to(agent, order.goal, true);
        case Task::follow: {
            const std::optional<Vec2> leader = position_of(order.target);
            return !leader || within(*leader, follow_distance) ? Move() : head_to(agent, *leader);
        }
        case Task::use:
            return go_and_use(agent, order.target);
        case Task::hunt:
            break;
    }
    if (seen) return within(seen->position, agent.senses.engage) ? Move() : head_to(agent, seen->position);
    const Entity prey =
        physics_.nearest(agent.position, agent.senses.hunt_range, layer::enemies_of(agent.team), agent.id);
    if (const std::optional<Vec2> there = position_of(prey)) return head_to(agent, *there);
    return within(order.goal, arrival_distance) ? Move() : head_to(agent, order.goal, true);
}

}  // namespace outpost
