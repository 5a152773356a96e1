#include "explosives.hpp"

#include <algorithm>

#include <outpost/scenery.hpp>

#include <lockstep/sim/physics.hpp>
#include <lockstep/sim/world/range.hpp>

#include "modules.hpp"
#include "nearby.hpp"

namespace outpost {

void explode(World& world, Vec2 centre, const Explosive::Spec& blast, Entity source) {
    if (blast.radius <= 0) return;
    const Physics& physics = world.service<Physics>();
    world.service<Nearby>().each(centre, blast.radius, layer::all, [&](Entity victim) {
        const Pose* pose = world.get<Pose>(victim);
        if (pose == nullptr) return;
        const Vec2 there = pose->position.xy();
        if (!physics.is_clear({.from = centre, .to = there, .height = eye_height, .mask = layer::wall}))
            return;
        const Fixed share = 1 - std::min(distance(centre, there), blast.radius) / blast.radius / 2;
        world.send(victim, Damage{static_cast<std::uint32_t>(blast.damage * std::int64_t{share.raw()} >> 16),
                                  source});
    });
    send_in_range<Wanderer>(world, with_z(centre, 0), blast.radius * 5, Scare{centre});
    world.show("explosion", {}, with_z(centre, 0), {{"radius", blast.radius}});
}

void add_explosives(Rules& rules) {
    rules.cosmetic_event("explosion");
    add_with_spec<Explosive>(rules, "Explosive");
    rules.bounds("Explosive.radius", 0, 1000);
    rules.on<Died, const Explosive>([](World& world, Entity id, const Explosive&, const Died& died) {
        if (const Pose* pose = world.get<Pose>(id))
            explode(world, pose->position.xy(), spec<Explosive>(world, id), died.killer);
    });
}

}  // namespace outpost
