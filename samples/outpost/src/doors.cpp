#include <outpost/scenery.hpp>

#include <lockstep/sim/navigation.hpp>
#include <lockstep/sim/world/bones.hpp>
#include <lockstep/sim/world/states.hpp>

#include "modules.hpp"

namespace outpost {
namespace {

void use_door(World& world, Entity id, Door& door, const Used& /*used*/) {
    auto* states = world.get<States>(id);
    const Pose* pose = world.get<Pose>(id);
    if (states == nullptr || pose == nullptr || door.swinging || states->has("destroyed")) return;
    if (door.locked) return world.show("locked", id, pose->position);
    states->set("open", !states->has("open"));
    door.swinging = true;
    world.show("door", id, pose->position);
}

void swing_doors(World& world) {
    const auto doors = specs<Door>(world);
    world.each<Door, const Origin, const States, Bones*, Obstacle*>(
        [&](Door& door, Origin origin, const States& states, Bones* bones, Obstacle* obstacle) {
            const Angle rest = states.has("open") ? 90_deg : 0_deg;
            door.angle = turn_toward(door.angle, rest, doors[origin].swing);
            door.swinging = door.angle != rest;
            if (Pose* leaf = bones != nullptr ? bones->find("leaf") : nullptr)
                leaf->rotation = Quat::from_heading(door.angle);
            if (obstacle != nullptr) obstacle->openable = !door.locked;
        });
}

}  // namespace

void add_doors(Rules& rules) {
    rules.cosmetic_event("door");
    rules.cosmetic_event("locked");
    add_with_spec<Door>(rules, "Door");
    rules.name("open");
    rules.system("doors", swing_doors);
    rules.on<Used, Door>(use_door);
}

}  // namespace outpost
