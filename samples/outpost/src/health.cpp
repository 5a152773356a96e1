#include <algorithm>

#include <outpost/combat.hpp>

#include <lockstep/sim/world/states.hpp>

#include "modules.hpp"

namespace outpost {
namespace {

constexpr std::uint16_t flinch_ticks = 4;

void take_damage(World& world, Entity id, Health& health, const Damage& blow) {
    const Health::Spec& limits = spec<Health>(world, id);
    if (health.damage >= limits.points || blow.points <= limits.armour) return;
    const std::uint32_t left = limits.points - health.damage;
    const std::uint32_t taken = std::min(blow.points - limits.armour, left);
    health.damage = static_cast<std::uint16_t>(health.damage + taken);
    health.flinch = flinch_ticks;
    if (auto* states = world.get<States>(id)) states->set("hit");
    if (const Pose* pose = world.get<Pose>(id)) world.show("hit", id, pose->position, {{"points", taken}});
    if (taken == left) world.send_after(limits.fuse_ticks, id, Died{blow.source});
}

void die(World& world, Entity id, const Died& /*died*/) {
    const Health::Spec& limits = spec<Health>(world, id);
    if (const Pose* pose = world.get<Pose>(id)) {
        world.show("death", id, pose->position);
        if (limits.remains.resource) spawn(world, limits.remains.resource, *pose);
    }
    auto* states = world.get<States>(id);
    if (!limits.wreck || states == nullptr) return world.destroy(id);
    states->set("hit", false);
    states->set("destroyed");
    world.remove<Health>(id);
    world.remove<Usable>(id);
}

void recover(World& world) {
    world.each_parallel<Health, States>([](WorldChunk&, Entity, Health& health, States& states) {
        if (health.flinch == 1) states.set("hit", false);
        if (health.flinch > 0) --health.flinch;
    });
    world.each<Fading>([&](Entity id, Fading& fading) {
        if (fading.ticks-- == 0) world.destroy(id);
    });
}

}  // namespace

void add_health(Rules& rules) {
    rules.cosmetic_event("hit");
    rules.cosmetic_event("death");
    add_with_spec<Health>(rules, "Health");
    rules.bounds("Health.points", 1, 65535);
    rules.element<Fading>("Fading");
    rules.event<Damage>("Damage");
    rules.event<Died>("Died");
    rules.name("hit");
    rules.name("destroyed");
    rules.system("health", recover);
    rules.on<Damage, Health>(take_damage);
    rules.on<Died>(die);
}

}  // namespace outpost
