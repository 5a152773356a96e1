#include "combat.hpp"

#include <outpost/elements.hpp>

#include <lockstep/sim/world.hpp>

namespace outpost {
namespace {

/// Between a barrel's last hit and its blast, so that a chain can be seen to spread.
constexpr Tick fuse_ticks = 2;

void fire(World& world, Entity shooter, Vec3 from, Angle aim, const Weapon& weapon) {
    const std::int32_t stray =
        world.random("combat", shooter).between(-weapon.spread.raw(), weapon.spread.raw());
    const Vec2 along = direction(aim + Angle::from_raw(stray));
    Fixed reach = weapon.range;
    Entity hit;
    // Of two targets equally near, the first in iteration order is hit.
    world.each<const Pose, const Health>([&](Entity target, const Pose& pose, const Health& health) {
        const Vec2 offset = (pose.position - from).xy();
        const Fixed ahead = to_fixed(dot(offset, along));
        if (target == shooter || ahead <= 0 || ahead >= reach) return;
        if (abs(to_fixed(cross(along, offset))) > health.radius) return;
        reach = ahead;
        hit = target;
    });
    if (hit) world.send(hit, Damage{weapon.damage});
    world.show("shot", shooter, from, {{"dx", along.x * reach}, {"dy", along.y * reach}});
}

void fire_weapons(World& world) {
    world.each<Weapon, const Intent, const Pose>(
        [&](Entity id, Weapon& weapon, const Intent& intent, const Pose& pose) {
            if (weapon.cooldown > 0) --weapon.cooldown;
            if (!intent.fire || weapon.cooldown > 0) return;
            weapon.cooldown = weapon.reload_ticks;
            fire(world, id, pose.position, intent.aim, weapon);
        });
}

void take_damage(World& world, Entity id, Health& health, const Damage& damage) {
    if (health.points <= 0) return;
    health.points -= damage.points;
    if (health.points <= 0) world.send_after(world.has<Explosive>(id) ? fuse_ticks : 0, id, Died{});
}

void explode(World& world, Entity id, const Explosive& explosive, const Died& /*died*/) {
    const Vec3 centre = world.get<Pose>(id)->position;
    world.each<const Pose, const Health>([&](Entity target, const Pose& pose, const Health& /*health*/) {
        if (distance_squared(centre, pose.position) <= square(explosive.radius))
            world.send(target, Damage{explosive.damage});
    });
    world.show("explosion", id, centre, {{"radius", explosive.radius}});
    world.destroy(id);
}

}  // namespace

void add_combat(Rules& rules) {
    rules.element<Health>("Health");
    rules.element<Weapon>("Weapon");
    rules.element<Explosive>("Explosive");
    rules.event<Damage>("Damage");
    rules.event<Died>("Died");
    rules.stream("combat");
    rules.system("weapons", fire_weapons);
    rules.on<Damage, Health>(take_damage);
    rules.on<Died, const Explosive>(explode);
}

}  // namespace outpost
