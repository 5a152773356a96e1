// Harvesting, building and training. Movement takes a worker to its `goal`, and this decides what that is.

#include "frontier.hpp"

namespace frontier {
namespace {

/// From rim to rim.
constexpr Fixed arms_reach = 1;
constexpr Tick ticks_for_each_ore = 3;
/// How far a worker looks for more ore by itself.
constexpr Fixed prospecting_metres = 14;

std::string tag_of(std::uint32_t player, std::string_view kind) {
    return std::string(teams[player]).append("_").append(kind);
}

/// Cases name entities by these tags, as in `@blue_worker`.
void enlist(World& world) {
    world.each<Owner, Collider, Avoidance*>(
        [&](Entity id, Owner& owner, Collider& collider, Avoidance* avoidance) {
            if (std::exchange(owner.enlisted, true)) return;
            if (owner.player >= world.setup().players) return world.destroy(id);
            collider.layers = layer_of(owner.player);
            if (avoidance != nullptr) avoidance->team = static_cast<std::uint16_t>(owner.player);
            if (!world.has<Tag>(id))
                world.add(id, Tag{Name(tag_of(owner.player, world.names().text(kind_of(world, id))))});
        });
}

Entity ore_near(const World& world, std::uint32_t player, Vec2 place) {
    return nearest_with<Ore>(world, place, [&](Entity id, const Ore& ore) {
        const Vec2 there = place_of(world, id);
        return ore.left > 0 && distance(place, there) < prospecting_metres &&
               world.global<Sight>().has_explored(player, there);
    });
}

/// False if there is nothing left to do.
bool work(World& world, Entity id, const Owner& owner, Unit& unit, States& states) {
    const auto reaches = [&](Entity there) {
        unit.goal = place_of(world, there);
        const Vec2 outward = place_of(world, id) - unit.goal;
        unit.goal += with_length(outward, radius_of(world, there) + radius_of(world, id) + arms_reach / 2);
        return gap_between(world, id, there) <= arms_reach;
    };
    if (auto* site = world.get<Structure>(unit.target); site != nullptr && site->unbuilt > 0) {
        if (!reaches(unit.target)) return true;
        states.set("working");
        if (--site->unbuilt == 0) world.show("built", unit.target, with_z(place_of(world, unit.target), 0));
        return true;
    }
    if (!world.has<Ore>(unit.target)) unit.target = ore_near(world, owner.player, unit.goal);
    Ore* ore = world.get<Ore>(unit.target);
    if (unit.cargo >= spec_of<Kind>(world, id).load || (ore == nullptr && unit.cargo > 0)) {
        const Entity store =
            nearest_with<Structure>(world, place_of(world, id), [&](Entity other, const Structure& one) {
                const Owner* whose = world.get<Owner>(other);
                return whose != nullptr && whose->player == owner.player && one.unbuilt == 0 &&
                       spec_of<Kind>(world, other).takes_ore;
            });
        if (store && reaches(store))
            world.global<Treasury>().ore[owner.player] += std::exchange(unit.cargo, 0);
        return static_cast<bool>(store);
    }
    if (ore == nullptr) return false;
    if (!reaches(unit.target)) return true;
    states.set("working");
    if (ore->left > 0 && (world.tick() + id.index) % ticks_for_each_ore == 0) {
        ++unit.cargo;
        if (--ore->left == 0) world.destroy(unit.target);
    }
    return true;
}

void run_workers(World& world) {
    world.each<const Owner, Unit, States>([&](Entity id, const Owner& owner, Unit& unit, States& states) {
        states.set("working", false);
        if (unit.task == Task::work && !work(world, id, owner, unit, states)) unit.task = Task::idle;
        states.set("loaded", unit.cargo > 0);
    });
}

void run_queues(World& world) {
    world.each<const Owner, const Pose, Structure>(
        [&](Entity id, const Owner& owner, const Pose& pose, Structure& structure) {
            const Name kind = structure.queue[0];
            if (!kind || ++structure.progress < kind_called(world, kind).ticks) return;
            structure.progress = 0;
            std::ranges::rotate(structure.queue, structure.queue.begin() + 1);
            structure.queue.back() = {};

            // It comes out on the side where it is bound, which is at first towards the middle.
            const Vec2 home = pose.position.xy();
            const Angle way = heading((structure.rallies ? structure.rally : Vec2()) - home);
            const Vec2 door = home + direction(way) * (radius_of(world, id) + radius_of_kind(world, kind));
            Unit unit{Task::fight, structure.rallies ? structure.rally : door + direction(way) * 4};
            if (const Entity ore = ore_near(world, owner.player, structure.rallies ? structure.rally : home);
                ore && kind_called(world, kind).load > 0)
                unit = {Task::work, home, ore};
            const Entity made =
                spawn(world, kind, Pose{with_z(door, 0), Quat::from_heading(way)}, Owner{owner.player}, unit);
            world.show("trained", made, with_z(door, 0));
        });
}

}  // namespace

std::int32_t units_of(const World& world, std::uint32_t player) {
    std::size_t count = 0;
    world.each<Owner, Structure*>([&](const Owner& owner, const Structure* structure) {
        if (owner.player == player) count += structure != nullptr ? structure->queued() : 1;
    });
    return static_cast<std::int32_t>(count);
}

void add_economy(Rules& rules) {
    for (std::uint32_t player = 0; player < max_players; ++player) {
        for (const std::string_view kind : kinds) rules.name(tag_of(player, kind));
    }
    rules.name("working");
    rules.name("loaded");
    rules.cosmetic_event("built");
    rules.cosmetic_event("trained");
    rules.start([](World& world) {
        std::fill_n(world.global<Treasury>().ore.begin(), world.setup().players,
                    world.service<Content>().settings<Settings>().ore);
        enlist(world);
    });
    rules.system("workers", run_workers);
    rules.system("queues", run_queues);
    rules.system("enlist", enlist);
    rules.invariant("no_debt", [](const World& world, const Rules::Complain& complain) {
        if (std::ranges::min(world.global<Treasury>().ore) < 0) complain({}, "a player has less than no ore");
    });
}

}  // namespace frontier
