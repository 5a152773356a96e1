#include <bit>

#include <lockstep/sim/world/outcome.hpp>

#include "frontier.hpp"

namespace frontier {
namespace {

Entity choose_target(const World& world, Entity id, std::uint32_t player, Unit* unit) {
    if (unit != nullptr && unit->task == Task::attack) {
        if (knows_of(world, player, unit->target)) {
            unit->goal = place_of(world, unit->target);
            return unit->target;
        }
        // It goes on to where it last saw its prey.
        unit->task = Task::fight;
    }
    if (unit != nullptr && (unit->task == Task::move || unit->task == Task::work)) return {};
    const Entity enemy = world.service<Physics>().nearest(place_of(world, id), spec_of<Kind>(world, id).sight,
                                                          enemy_layers(player));
    return world.has<Owner>(enemy) ? enemy : Entity();
}

void fire(World& world, Entity id, std::uint32_t player, Entity target) {
    const auto& gun = spec_of<GunSpec>(world, id);
    const Vec2 there = place_of(world, target);
    std::vector<Entity> hit{target};
    if (gun.splash > 0) world.service<Physics>().overlapping(there, gun.splash, enemy_layers(player), hit);
    for (const Entity victim : hit) {
        if (auto* owner = world.get<Owner>(victim)) owner->damage += gun.damage;
    }
    const Vec2 rim = there + with_length(place_of(world, id) - there, radius_of(world, target) * 0.8_fx);
    world.show("shot", id, with_z(place_of(world, id), 1), {{"to_x", rim.x}, {"to_y", rim.y}, {"to_z", 1}});
    gun.splash > 0 ? world.show("blast", {}, with_z(rim, 0)) : world.show("hit", target, with_z(rim, 0));
}

void run_guns(World& world) {
    world.each<const Owner, Gun, Unit*, const Structure*>(
        [&](Entity id, const Owner& owner, Gun& gun, Unit* unit, const Structure* structure) {
            if (structure != nullptr && structure->unbuilt > 0) return;
            gun.target = choose_target(world, id, owner.player, unit);
            gun.reloading = std::max(gun.reloading - 1, 0);
            const auto& spec = spec_of<GunSpec>(world, id);
            if (!gun.target || gun.reloading > 0 || gap_between(world, id, gun.target) > spec.range) return;
            gun.reloading = spec.reload_ticks;
            fire(world, id, owner.player, gun.target);
        });
}

/// The last player with a building wins.
void count_losses(World& world) {
    unsigned standing = 0;
    world.each<const Owner, const Pose>([&](Entity id, const Owner& owner, const Pose& pose) {
        if (owner.damage >= spec_of<Kind>(world, id).health) {
            world.show("destroyed", id, pose.position, {{"size", radius_of(world, id)}});
            world.destroy(id);
        } else if (world.has<Structure>(id)) {
            standing |= 1U << owner.player;
        }
    });
    if (standing == 0) decide(world, "draw");
    if (std::has_single_bit(standing))
        decide(world, std::string(teams[std::countr_zero(standing)]) + " wins");
}

}  // namespace

void add_combat(Rules& rules) {
    for (const std::string_view event : {"shot", "hit", "blast", "destroyed"}) rules.cosmetic_event(event);
    rules.system("guns", run_guns);
    rules.system("losses", count_losses);
}

}  // namespace frontier
