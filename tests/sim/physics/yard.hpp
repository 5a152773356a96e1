#pragma once

#include <gmock/gmock.h>

#include <lockstep/sim/physics.hpp>
#include <lockstep/sim/random/random.hpp>

namespace lockstep::test {

inline Collider disc_of(Fixed radius) { return {.size = {radius, radius}}; }
inline Collider box_of(Fixed half_length, Fixed half_width) {
    return {.shape = Shape::box, .size = {half_length, half_width}};
}
inline Pose standing(Vec2 at, Angle facing = {}) { return {with_z(at, 0), Quat::from_heading(facing)}; }
inline double metres(Fixed value) { return value.raw() / 65536.0; }

inline Vec2 spot_within(Random& random, Fixed half) {
    const Fixed x = random.between(-half, half);
    return {x, random.between(-half, half)};
}

/// Four walls of no thickness.
inline std::vector<Wall> fence(Fixed half) {
    const Vec2 corner{half, half};
    const Vec2 next{-half, half};
    return {{corner, next, 0}, {next, -corner, 0}, {-corner, -next, 0}, {-next, corner, 0}};
}

/// A world with only physics, which notes the events that are delivered.
class Yard {
public:
    explicit Yard(const std::vector<Wall>& walls = {}, Fixed cell_size = 2)
        : world(rules(walls, cell_size), {}) {}

    template <class... Elements>
    Entity put(const Elements&... elements) {
        const Entity id = world.spawn(elements...);
        world.settle();
        return id;
    }
    void run(int ticks) {
        for (int tick = 0; tick < ticks; ++tick) world.step(input_);
    }
    /// Sets the velocity before every step, as a controller does.
    void drive(Entity id, Vec2 velocity, int ticks) {
        for (int tick = 0; tick < ticks; ++tick) {
            world.get<Body>(id)->velocity = velocity;
            run(1);
        }
    }
    Vec2 at(Entity id) const { return world.get<Pose>(id)->position.xy(); }
    const Physics& physics() const { return world.service<Physics>(); }

    std::vector<std::pair<Entity, Collision>> collisions;
    std::vector<Entity> entered;
    std::vector<Entity> left;
    World world;

private:
    Rules rules(const std::vector<Wall>& walls, Fixed cell_size) {
        Rules rules;
        add_physics(rules, {.walls = [walls](const World&) { return walls; }, .cell_size = cell_size});
        rules.on<Collision>(
            [this](World&, Entity id, const Collision& event) { collisions.emplace_back(id, event); });
        rules.on<TriggerEntered>(
            [this](World&, Entity, const TriggerEntered& event) { entered.push_back(event.other); });
        rules.on<TriggerLeft>(
            [this](World&, Entity, const TriggerLeft& event) { left.push_back(event.other); });
        return rules;
    }

    TickInput input_;
};

/// Circles and boxes of many sizes, layers and speeds, a few of them immovable or triggers.
inline void scatter(Yard& yard, Random& random, int count, Fixed half, Vec2 centre = {}) {
    for (int number = 0; number < count; ++number) {
        const Fixed largest = number % 16 == 0 ? 5_fx : 0.8_fx;
        const Fixed length = random.between(0.1_fx, largest);
        Collider collider = number % 3 == 0 ? box_of(length, random.between(0.1_fx, 1_fx)) : disc_of(length);
        collider.layers = static_cast<Layers>(1U << random.below(4));
        collider.height = random.between(0.5_fx, 3_fx);
        collider.trigger = number % 17 == 5;
        const Vec2 place = centre + spot_within(random, half);
        const Entity id = yard.world.spawn(standing(place, random.angle()), collider);
        const Vec2 velocity = spot_within(random, number % 10 == 1 ? 200 : 5);
        if (number % 7 != 0) yard.world.add(id, Body{velocity, random.between(1_fx, 500_fx), 0.9_fx});
    }
    yard.world.settle();
}

}  // namespace lockstep::test
