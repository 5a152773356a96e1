#include <outpost/bodies.hpp>

#include <lockstep/sim/physics.hpp>
#include <lockstep/sim/world/controller.hpp>

#include "modules.hpp"

namespace outpost {
namespace {

void use_if_in_reach(const World& world, WorldChunk& chunk, Entity soldier, Vec3 position, Entity thing) {
    const Pose* pose = world.get<Pose>(thing);
    if (pose == nullptr || !world.has<Usable>(thing)) return;
    if (distance_squared(position, pose->position) <= square(spec<Usable>(world, thing).range))
        chunk.send(thing, Used{soldier});
}

void move_soldiers(World& world) {
    const auto soldiers = specs<Soldier>(world);
    world.each_parallel<const Soldier, const Origin, const Controller, Intent, Body, Pose>(
        [&](WorldChunk& chunk, Entity id, const Soldier&, Origin origin, const Controller& controller,
            Intent& intent, Body& body, Pose& pose) {
            if (controller.driver == Driver::none) intent = {.aiming = false};
            body.velocity = clamp_length(intent.velocity, soldiers[origin].speed);
            if (intent.aiming) {
                pose.rotation = Quat::from_heading(intent.aim);
            } else if (intent.velocity != Vec2()) {
                pose.rotation = Quat::from_heading(heading(intent.velocity));
            }
            if (intent.use) use_if_in_reach(world, chunk, id, pose.position, std::exchange(intent.use, {}));
        });
}

}  // namespace

void add_soldiers(Rules& rules) {
    add_with_spec<Soldier>(rules, "Soldier");
    add_with_spec<Usable>(rules, "Usable");
    rules.bounds("Soldier.speed", 0, 100);
    rules.bounds("Usable.range", 0, 100);
    rules.event<Used>("Used");
    rules.system("soldiers", move_soldiers);
}

}  // namespace outpost
