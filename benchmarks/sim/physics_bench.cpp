#include <cmath>

#include <lockstep/sim/physics.hpp>
#include <lockstep/sim/random/random.hpp>

#ifdef LOCKSTEP_HAS_BOX2D
#include <box2d/box2d.h>
#endif

#include "support/compare.hpp"

namespace lockstep::bench {
namespace {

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

/// A ratio of 1 means the same time for each body.
void physics_step_100000_vs_10_steps_of_10000(benchmark::State& state) {
    CircleArena large(100'000);
    CircleArena small(10'000);
    compare(
        state, [&] { large.step(); },
        [&] {
            for (int step = 0; step < 10; ++step) small.step();
        });
}
BENCHMARK(physics_step_100000_vs_10_steps_of_10000)->Unit(benchmark::kMicrosecond);

/// Every body seeks the nearest on its own layer, or on one that only a strip at the far side has.
void physics_nearest_far_vs_near(benchmark::State& state) {
    CircleArena arena(state.range(0));
    arena.world.each<Pose, Collider>(
        [](const Pose& pose, Collider& collider) { collider.layers = pose.position.x < 20 ? 2 : 1; });
    arena.world.settle();
    const Physics& physics = arena.world.service<Physics>();
    const auto seek = [&](Layers mask) {
        arena.world.each<Pose>([&](Entity id, const Pose& pose) {
            benchmark::DoNotOptimize(physics.nearest(pose.position.xy(), 1000, mask, id));
        });
    };
    compare(state, [&] { seek(2); }, [&] { seek(all_layers); });
}
BENCHMARK(physics_nearest_far_vs_near)->Arg(10'000)->Arg(100'000)->Unit(benchmark::kMicrosecond);

#ifdef LOCKSTEP_HAS_BOX2D

/// The same arena in Box2D, spared rotation, friction, sleeping and continuous collision, and with few
/// iterations. It still keeps contacts and islands for full rigid bodies, which we do not.
class Box2dArena {
public:
    explicit Box2dArena(const CircleArena& arena) {
        world_.SetAllowSleeping(false);
        world_.SetContinuousPhysics(false);
        b2FixtureDef fixture;
        fixture.density = 1;
        fixture.friction = 0;
        fixture.restitution = 1;
        fixture.restitutionThreshold = 0;
        b2BodyDef definition;
        b2Body* ground = world_.CreateBody(&definition);
        for (const Wall& wall : arena.world.service<Physics>().walls()) {
            b2EdgeShape edge;
            edge.SetTwoSided(converted(wall.from), converted(wall.to));
            fixture.shape = &edge;
            ground->CreateFixture(&fixture);
        }
        b2CircleShape circle;
        circle.m_radius = 0.5F;
        fixture.shape = &circle;
        definition.type = b2_dynamicBody;
        definition.fixedRotation = true;
        arena.world.each<Pose, Body>([&](const Pose& pose, const Body& body) {
            definition.position = converted(pose.position.xy());
            definition.linearVelocity = converted(body.velocity);
            world_.CreateBody(&definition)->CreateFixture(&fixture);
        });
        for (const Ray& ray : arena.rays) rays_.emplace_back(converted(ray.from), converted(ray.to));
        for (int number = 0; number < CircleArena::warm_up_steps; ++number) step();
    }

    void step() { world_.Step(1.0F / 15, 4, 1); }

    double cast_rays() const {
        int hits = 0;
        for (const auto& [from, to] : rays_) {
            Closest closest;
            world_.RayCast(&closest, from, to);
            hits += closest.hit ? 1 : 0;
        }
        return static_cast<double>(hits) / CircleArena::ray_count;
    }

    double mean_speed() const {
        double sum = 0;
        for (const b2Body* body = world_.GetBodyList(); body != nullptr; body = body->GetNext())
            sum += body->GetLinearVelocity().Length();
        return sum / (world_.GetBodyCount() - 1);
    }

private:
    struct Closest final : b2RayCastCallback {
        float ReportFixture(b2Fixture* /*fixture*/, const b2Vec2& /*point*/, const b2Vec2& /*normal*/,
                            float fraction) override {
            hit = true;
            return fraction;
        }
        bool hit = false;
    };

    static b2Vec2 converted(Vec2 v) {
        return {static_cast<float>(v.x.raw()) / 65536, static_cast<float>(v.y.raw()) / 65536};
    }

    b2World world_{{0, 0}};
    std::vector<std::pair<b2Vec2, b2Vec2>> rays_;
};

void physics_step_vs_box2d(benchmark::State& state) {
    CircleArena ours(state.range(0));
    Box2dArena peer(ours);
    compare(state, [&] { ours.step(); }, [&] { peer.step(); });
    state.counters["our_speed"] = ours.mean_speed();
    state.counters["peer_speed"] = peer.mean_speed();
    state.SetLabel("Box2D solves full rigid bodies; we do not");
}
BENCHMARK(physics_step_vs_box2d)->Arg(10'000)->Unit(benchmark::kMicrosecond);

void physics_rays_vs_box2d(benchmark::State& state) {
    const CircleArena ours(state.range(0));
    const Box2dArena peer(ours);
    compare(
        state, [&] { state.counters["our_hits"] = ours.cast_rays(); },
        [&] { state.counters["peer_hits"] = peer.cast_rays(); });
}
BENCHMARK(physics_rays_vs_box2d)->Arg(10'000)->Unit(benchmark::kMicrosecond);

#endif

}  // namespace
}  // namespace lockstep::bench
