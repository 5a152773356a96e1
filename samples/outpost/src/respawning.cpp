#include <algorithm>

#include <outpost/combat.hpp>

#include "modules.hpp"
#include "spawn_points.hpp"

namespace outpost {

Pose spawn_point(const World& world, Name name, std::uint32_t turn, const Pose& fallback) {
    const auto& points = world.service<Content>().level().spawn_points;
    const auto count = static_cast<std::uint32_t>(
        std::count_if(points.begin(), points.end(), [&](const auto& point) { return point.name == name; }));
    if (count == 0) return fallback;
    turn %= count;
    return std::find_if(points.begin(), points.end(),
                        [&](const auto& point) { return point.name == name && turn-- == 0; })
        ->pose;
}

void add_respawning(Rules& rules) {
    add_with_spec<Respawn>(rules, "Respawn");
    rules.event<Revive>("Revive");
    rules.stream("respawn");
    rules.on<Died, const Respawn>([](World& world, Entity id, const Respawn&, const Died&) {
        const Origin* origin = world.get<Origin>(id);
        const Pose* pose = world.get<Pose>(id);
        if (origin == nullptr || pose == nullptr) return;
        const Respawn::Spec& respawn = spec<Respawn>(world, id);
        const Pose place = spawn_point(world, respawn.at, world.random("respawn", id).next(), *pose);
        world.send_after(respawn.ticks, {}, Revive{{origin->resource}, place});
    });
    rules.on<Revive>([](World& world, Entity, const Revive& revive) {
        spawn(world, revive.resource.resource, revive.pose);
    });
}

}  // namespace outpost
