// Navigation gives each unit a way that fits its size, and `Avoidance` takes it through the crowd.

#include <lockstep/sim/navigation.hpp>

#include "frontier.hpp"

namespace frontier {
namespace {

/// The unit vector along which a unit should walk, or zero.
Vec2 choose_way(const World& world, Entity id, Unit& unit, Avoidance& avoidance, const States& states) {
    const auto& navigation = world.service<Navigation>();
    const Vec2 here = place_of(world, id);
    const PathOptions size{.clearance = radius_of(world, id)};
    const auto toward = [&](Vec2 goal) {
        return normalized(navigation.next_waypoint(here, goal, size).value_or(goal) - here);
    };
    const Gun* gun = world.get<Gun>(id);
    const bool fighting = gun != nullptr && world.alive(gun->target);
    if (fighting || (unit.task != Task::move && unit.task != Task::fight)) {
        avoidance.errand = Avoidance::Errand::none;
        if (!fighting) return unit.task == Task::work && !states.has("working") ? toward(unit.goal) : Vec2();
        if (gap_between(world, id, gun->target) <= spec_of<GunSpec>(world, id).range) return {};
        const Vec2 there = place_of(world, gun->target);
        return toward(there +
                      with_length(here - there, radius_of(world, gun->target) + radius_of(world, id) + 1));
    }
    // A group shares one flow field.
    avoidance.head_for(unit.goal);
    const Vec2 way = navigation.flow_direction(here, unit.goal, size).value_or(Vec2());
    if (avoidance.arrived() || way == Vec2()) unit.task = Task::idle;
    return way;
}

void move_units(World& world) {
    world.each<Unit, Pose, Body, Avoidance, const States>([&](Entity id, Unit& unit, Pose& pose, Body& body,
                                                              Avoidance& avoidance, const States& states) {
        Vec2 way = choose_way(world, id, unit, avoidance, states);
        body.velocity = way * spec_of<Kind>(world, id).speed;

        const Gun* gun = world.get<Gun>(id);
        const Entity faced = states.has("working") ? unit.target : gun != nullptr ? gun->target : Entity();
        if (way == Vec2() && world.alive(faced)) way = place_of(world, faced) - pose.position.xy();
        if (way != Vec2()) pose.rotation = Quat::from_heading(heading(way));
    });
}

}  // namespace

void add_movement(Rules& rules) { rules.system("movement", move_units); }

}  // namespace frontier
