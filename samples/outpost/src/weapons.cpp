#include <algorithm>

#include <outpost/combat.hpp>

#include <lockstep/sim/physics.hpp>
#include <lockstep/sim/world/bones.hpp>

#include "explosives.hpp"
#include "modules.hpp"

namespace outpost {
namespace {

struct Shooter {
    Entity id;
    Team team;
    Vec2 position;
    Vec2 aim;
};

void fire(World& world, const Shooter& shooter, const Weapon::Spec& weapon, Fixed spread) {
    const Fixed stray = world.random("combat", shooter.id).between(-spread, spread);
    const Vec2 along = normalized(shooter.aim + perpendicular(shooter.aim) * stray);
    const Layers friends = shooter.team == Team::none ? 0 : layer::of(shooter.team);
    const Ray ray{.from = shooter.position,
                  .to = shooter.position + along * weapon.range,
                  .height = eye_height,
                  .mask = static_cast<Layers>(layer::all & ~friends),
                  .ignore = shooter.id};
    const std::optional<RayHit> hit = world.service<Physics>().cast_ray(ray);
    const Vec2 end = hit ? hit->point : ray.to;
    world.show("shot", shooter.id, with_z(ray.from, eye_height),
               {{"to_x", end.x}, {"to_y", end.y}, {"hit", hit.has_value()}});
    if (weapon.blast_radius > 0) {
        // A little short of what it hit, so that a wall shelters only what is behind it.
        explode(world, end - along / 4, {weapon.damage, weapon.blast_radius}, shooter.id);
    } else if (hit && hit->entity) {
        world.send(hit->entity, Damage{weapon.damage, shooter.id});
    }
}

void fire_weapons(World& world) {
    const auto weapons = specs<Weapon>(world);
    world.each<Weapon, const Origin, const Intent, const Side, const Pose, const Bones*>(
        [&](Entity id, Weapon& weapon, Origin origin, const Intent& intent, Side side, const Pose& pose,
            const Bones* bones) {
            const Weapon::Spec& kind = weapons[origin];
            weapon.spread = std::max<Fixed>(weapon.spread - kind.recovery, 0);
            if (weapon.cooldown > 0) --weapon.cooldown;
            if (!intent.fire || weapon.cooldown > 0) return;

            const Pose* turret = bones != nullptr ? bones->find("turret") : nullptr;
            const Vec2 aim =
                turret != nullptr ? forward(pose.rotation * turret->rotation) : direction(intent.aim);
            fire(world, {id, side.team, pose.position.xy(), aim}, kind,
                 abs(kind.least_spread + weapon.spread));
            weapon.cooldown = kind.reload_ticks;
            weapon.spread = std::min(weapon.spread + kind.kick, kind.most_spread - kind.least_spread);
        });
}

}  // namespace

void add_weapons(Rules& rules) {
    add_with_spec<Weapon>(rules, "Weapon");
    rules.bounds("Weapon.range", 0, 1000);
    rules.bounds("Weapon.blast_radius", 0, 1000);
    rules.bounds("Weapon.least_spread", 0, 10);
    rules.bounds("Weapon.most_spread", 0, 10);
    rules.bounds("Weapon.kick", 0, 10);
    rules.bounds("Weapon.recovery", 0, 10);
    rules.stream("combat");
    rules.system("weapons", fire_weapons);
}

}  // namespace outpost
