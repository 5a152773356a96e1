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

struct Shot {
    Entity shooter;
    Vec2 from;
    Vec2 end;
    Vec2 along;
    Entity victim;
    bool hit;
    const Weapon::Spec* weapon;
};

void land(World& world, const Shot& shot) {
    const Weapon::Spec& weapon = *shot.weapon;
    world.show("shot", shot.shooter, with_z(shot.from, eye_height),
               {{"to_x", shot.end.x}, {"to_y", shot.end.y}, {"hit", shot.hit}});
    if (weapon.blast_radius > 0) {
        // A little short of what it hit, so that a wall shelters only what is behind it.
        explode(world, shot.end - shot.along / 4, {weapon.damage, weapon.blast_radius}, shot.shooter);
    } else if (shot.victim) {
        world.send(shot.victim, Damage{weapon.damage, shot.shooter});
    }
}

void fire(const World& world, WorldChunk& chunk, const Shooter& shooter, const Weapon::Spec& weapon,
          Fixed spread) {
    const Fixed stray = chunk.random("combat").between(-spread, spread);
    const Vec2 along = normalized(shooter.aim + perpendicular(shooter.aim) * stray);
    const Layers friends = shooter.team == Team::none ? 0 : layer::of(shooter.team);
    const Ray ray{.from = shooter.position,
                  .to = shooter.position + along * weapon.range,
                  .height = eye_height,
                  .mask = static_cast<Layers>(layer::all & ~friends),
                  .ignore = shooter.id};
    const std::optional<RayHit> hit = world.service<Physics>().cast_ray(ray);
    const Vec2 end = hit ? hit->point : ray.to;
    chunk.later([shot = Shot{shooter.id, ray.from, end, along, hit ? hit->entity : Entity(), hit.has_value(),
                             &weapon}](World& changed) { land(changed, shot); });
}

void fire_weapons(World& world) {
    const auto weapons = specs<Weapon>(world);
    world.each_parallel<Weapon, const Origin, const Intent, const Side, const Pose, const Bones*>(
        [&](WorldChunk& chunk, Entity id, Weapon& weapon, Origin origin, const Intent& intent, Side side,
            const Pose& pose, const Bones* bones) {
            const Weapon::Spec& kind = weapons[origin];
            weapon.spread = std::max<Fixed>(weapon.spread - kind.recovery, 0);
            if (weapon.cooldown > 0) --weapon.cooldown;
            if (!intent.fire || weapon.cooldown > 0) return;

            const Pose* turret = bones != nullptr ? bones->find("turret") : nullptr;
            const Vec2 aim =
                turret != nullptr ? forward(pose.rotation * turret->rotation) : direction(intent.aim);
            fire(world, chunk, {id, side.team, pose.position.xy(), aim}, kind,
                 abs(kind.least_spread + weapon.spread));
            weapon.cooldown = kind.reload_ticks;
            weapon.spread = std::min(weapon.spread + kind.kick, kind.most_spread - kind.least_spread);
        });
}

}  // namespace

void add_weapons(Rules& rules) {
    rules.cosmetic_event("shot");
    add_with_spec<Weapon>(rules, "Weapon");
    rules.bounds("Weapon.range", 0, 1000);
    rules.bounds("Weapon.blast_radius", 0, 1000);
    for (const char* field : {"spread", "least_spread", "most_spread", "kick", "recovery"})
        rules.bounds(std::string("Weapon.") + field, 0, widest_spread);
    rules.stream("combat");
    rules.system("weapons", fire_weapons);
}

}  // namespace outpost
