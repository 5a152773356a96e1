#pragma once

/// Units that steer as docs/reference/navigation.md says.

#include <lockstep/sim/navigation.hpp>
#include <lockstep/sim/physics.hpp>

namespace lockstep::test {

class Walkers {
public:
    struct Unit {
        Entity id;
        Vec2 goal;
        /// Otherwise it asks for waypoints.
        bool follows_flow = true;
        Fixed speed = 3;
    };

    explicit Walkers(const std::vector<Wall>& walls) : world(rules(walls), {}) {}

    template <class... More>
    Unit& add(Vec2 at, Vec2 goal, const Collider& collider, const More&... more) {
        units.push_back({world.spawn(Pose{with_z(at, 0), {}}, collider, Body{}, more...), goal});
        world.settle();
        return units.back();
    }

    Vec2 at(const Unit& unit) const { return world.get<Pose>(unit.id)->position.xy(); }

    std::optional<Vec2> way_of(const Unit& unit) const {
        const auto& navigation = world.service<Navigation>();
        const PathOptions options{.clearance = clearance_of(*world.get<Collider>(unit.id))};
        if (unit.follows_flow) return navigation.flow_direction(at(unit), unit.goal, options);
        const std::optional<Vec2> point = navigation.next_waypoint(at(unit), unit.goal, options);
        return point ? std::optional(normalized(*point - at(unit))) : std::nullopt;
    }

    void step() {
        for (const Unit& unit : units)
            world.get<Body>(unit.id)->velocity = way_of(unit).value_or(Vec2{}) * unit.speed;
        world.step({});
    }

    /// Takes each unit away once it is within `near` of its goal. Returns how many are left after `ticks`.
    std::size_t run(Tick ticks, Fixed near = 0.3_fx) {
        for (const Tick end = world.tick() + ticks; world.tick() < end && !units.empty();) {
            step();
            std::erase_if(units, [&](const Unit& unit) {
                const bool there = distance(at(unit), unit.goal) < near;
                if (there) world.destroy(unit.id);
                return there;
            });
            world.settle();
        }
        return units.size();
    }

    World world;
    std::vector<Unit> units;

private:
    static Rules rules(const std::vector<Wall>& walls) {
        Rules rules;
        add_physics(rules, {.walls = [walls](const World&) { return walls; }});
        add_navigation(rules);
        return rules;
    }
};

}  // namespace lockstep::test
