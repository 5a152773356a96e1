#include <algorithm>

#include <outpost/combat.hpp>

#include <lockstep/sim/physics.hpp>

#include "modules.hpp"

namespace outpost {
namespace {

void drive_tanks(World& world) {
    const auto tanks = specs<Tank>(world);
    world.each<const Tank, const Origin, const Intent, Body, Pose>(
        [&](const Tank&, Origin origin, const Intent& intent, Body& body, Pose& pose) {
            const Tank::Spec& tank = tanks[origin];
            // Tracks do not slide sideways, so only the speed along the hull carries over.
            const Fixed speed = to_fixed(dot(body.velocity, forward(pose.rotation)));
            const Fixed wanted = std::clamp<Fixed>(intent.throttle, -0.5_fx, 1) * tank.speed;
            const Fixed change = std::clamp(wanted - speed, -tank.acceleration, tank.acceleration);
            const Angle facing =
                heading(pose.rotation) - tank.turn * std::clamp<Fixed>(intent.steering, -1, 1);
            pose.rotation = Quat::from_heading(facing);
            body.velocity = direction(facing) * (speed + change);
        });
}

void ram(World& world, Entity id, const Tank& /*tank*/, const Collision& collision) {
    const std::int32_t points = floor_to_int(
        to_fixed(std::min<Wide>(wide_product(collision.force, spec<Tank>(world, id).ram_damage), 30000)));
    const Pose* pose = world.get<Pose>(id);
    const Intent* intent = world.get<Intent>(id);
    // Whoever walks into a standing tank is not hurt by it.
    if (points <= 0 || pose == nullptr || intent == nullptr || intent->throttle == 0) return;
    if (collision.other) world.send(collision.other, Damage{static_cast<std::uint32_t>(points), id});
    world.show("crash", id, pose->position, {{"force", collision.force}});
}

}  // namespace

void add_tanks(Rules& rules) {
    rules.cosmetic_event("crash");
    add_with_spec<Tank>(rules, "Tank");
    rules.bounds("Tank.speed", 0, 100);
    rules.bounds("Tank.acceleration", 0, 100);
    rules.bounds("Tank.ram_damage", 0, 1000);
    rules.system("tanks", drive_tanks);
    rules.on<Collision, const Tank>(ram);
}

}  // namespace outpost
