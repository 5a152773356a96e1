#pragma once

#include <cmath>

#include <lockstep/sim/physics.hpp>
#include <lockstep/sim/random/random.hpp>

namespace lockstep::bench {

/// Circles of radius 0.5 m at 3 m/s that cover a fifth of a walled square. They are perfectly elastic, so
/// they go on moving and colliding.
class CircleArena {
public:
    static constexpr int warm_up_steps = 45;
    static constexpr int ray_count = 10'000;

    explicit CircleArena(std::int64_t count)
        : side(Fixed::from_raw(
              static_cast<std::int32_t>(65536 * std::sqrt(static_cast<double>(count) * 0.7853982 / 0.2)))),
          world(rules(), {}) {
        Random random(1, "arena");
        const auto across = static_cast<std::int32_t>(std::ceil(std::sqrt(count)));
        const Fixed pitch = side / across;
        std::vector<Vec2> places;
        places.reserve(count);
        for (std::int32_t number = 0; number < count; ++number)
            places.push_back({pitch * (number % across) + pitch / 2, pitch * (number / across) + pitch / 2});
        // Neighbours in space are not neighbours in memory, as after a long match.
        random.shuffle(places);
        for (const Vec2 place : places)
            world.spawn(Pose{with_z(place, 0), {}}, Collider{}, Body{direction(random.angle()) * 3, 1, 1});
        for (int number = 0; number < ray_count; ++number) {
            const Vec2 from{side * random.fraction(), side * random.fraction()};
            rays.push_back({from, from + direction(random.angle()) * 20});
        }
        for (int number = 0; number < warm_up_steps; ++number) step();
    }

    void step() { world.step(input_); }

    /// The share of the rays that hit.
    double cast_rays() const {
        const Physics& physics = world.service<Physics>();
        int hits = 0;
        for (const Ray& ray : rays) hits += physics.cast_ray(ray) ? 1 : 0;
        return static_cast<double>(hits) / ray_count;
    }

    double mean_speed() const {
        double sum = 0;
        world.each<Body>([&](const Body& body) { sum += length(body.velocity).raw() / 65536.0; });
        return sum / world.count<Body>();
    }

    Fixed side;
    World world;
    std::vector<Ray> rays;

private:
    Rules rules() const {
        const std::array<Vec2, 4> corners{{{0, 0}, {side, 0}, {side, side}, {0, side}}};
        std::vector<Wall> walls;
        walls.reserve(corners.size());
        for (std::size_t at = 0; at < 4; ++at) walls.push_back({corners[at], corners[(at + 1) % 4], 0});
        Rules rules;
        add_physics(rules, {.walls = [walls](const World&) { return walls; }});
        return rules;
    }

    TickInput input_;
};

}  // namespace lockstep::bench
