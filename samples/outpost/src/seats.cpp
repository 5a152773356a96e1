// Getting into and out of guns and tanks, and turning their turrets.

#include "seats.hpp"

#include <algorithm>

#include <outpost/combat.hpp>
#include <outpost/players.hpp>

#include <lockstep/sim/physics.hpp>
#include <lockstep/sim/world/attachment.hpp>
#include <lockstep/sim/world/bones.hpp>
#include <lockstep/sim/world/controller.hpp>
#include <lockstep/sim/world/states.hpp>
#include <lockstep/sim/world/visuals.hpp>

#include "modules.hpp"

namespace outpost {
namespace {

void set_seated(World& world, Entity soldier, Entity mount, bool seated) {
    const bool enclosed = spec<Seat>(world, mount).enclosed;
    if (auto* states = world.get<States>(soldier))
        states->set(enclosed ? Name("inside") : Name("seated"), seated);
    if (auto* states = world.get<States>(mount)) states->set("manned", seated);
    if (auto* intent = world.get<Intent>(mount)) *intent = {.aiming = false};
    const Side* crew = world.get<Side>(soldier);
    if (auto* side = world.get<Side>(mount)) side->team = seated && crew != nullptr ? crew->team : Team::none;
}

void get_in(World& world, Entity mount, const Seat& /*seat*/, const Used& used) {
    if (!hand_over(world, used.by, mount)) return;
    set_seated(world, used.by, mount, true);
    world.add(used.by,
              Attachment{.carrier = mount, .bone = "turret", .offset = {spec<Seat>(world, mount).offset}});
}

/// Where the soldier stands on leaving: at the seat's exit, unless a wall or a door is in the way.
Pose exit_pose(const World& world, Entity mount, const Pose& pose) {
    const Pose exit = compose(pose, {spec<Seat>(world, mount).exit});
    const Ray way{
        .from = pose.position.xy(), .to = exit.position.xy(), .height = 0.1_fx, .mask = layer::opaque};
    return world.service<Physics>().is_clear(way) ? exit : pose;
}

void get_out(World& world, Entity mount) {
    const Entity soldier = hand_back(world, mount);
    set_seated(world, soldier, mount, false);
    world.remove<Attachment>(soldier);
    if (const Pose* pose = world.get<Pose>(mount)) teleport(world, soldier, exit_pose(world, mount, *pose));
}

void leave_seats(World& world) {
    world.each<const Seat, const Controller, Intent>(
        [&](Entity id, const Seat&, const Controller& controller, Intent& intent) {
            const bool leaving = std::exchange(intent.use, {}) == id;
            if (controller.user && (leaving || !world.alive(controller.user))) get_out(world, id);
        });
    // A script may destroy a mount outright, which tells nobody.
    world.each<const Attachment, Controller, States, const Avatar*>(
        [&](const Attachment&, Controller& controller, States& states, const Avatar* avatar) {
            if (!controller.used || world.alive(controller.used)) return;
            controller = {.driver = avatar != nullptr ? Driver::player : Driver::ai,
                          .player = controller.player};
            states.set("inside", false);
            states.set("seated", false);
        });
}

void turn_turrets(World& world) {
    const auto turrets = specs<Turret>(world);
    world.each<const Turret, const Origin, const Intent, const Pose, Bones>(
        [&](const Turret&, Origin origin, const Intent& intent, const Pose& pose, Bones& bones) {
            Pose* turret = bones.find("turret");
            if (turret == nullptr || !intent.aiming) return;
            const std::int32_t arc = turrets[origin].arc.raw();
            const Angle wanted =
                Angle::from_raw(std::clamp(shortest_turn(heading(pose.rotation), intent.aim), -arc, arc));
            turret->rotation =
                Quat::from_heading(turn_toward(heading(turret->rotation), wanted, turrets[origin].turn));
        });
}

}  // namespace

Entity body_of(const World& world, Entity soldier) {
    const auto* controller = world.get<Controller>(soldier);
    return controller != nullptr && controller->used ? controller->used : soldier;
}

void add_seats(Rules& rules) {
    add_with_spec<Seat>(rules, "Seat");
    add_with_spec<Turret>(rules, "Turret");
    rules.name("inside");
    rules.name("seated");
    rules.name("manned");
    rules.system("seats", leave_seats);
    rules.system("turrets", turn_turrets);
    rules.on<Used, const Seat>(get_in);
    rules.on<Died, const Controller>([](World& world, Entity id, const Controller& controller, const Died&) {
        if (controller.user) get_out(world, id);
        if (controller.used) get_out(world, controller.used);
    });
}

}  // namespace outpost
