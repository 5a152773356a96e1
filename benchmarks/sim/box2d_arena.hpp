#pragma once

#include <box2d/box2d.h>

#include "sim/circle_arena.hpp"

namespace lockstep::bench {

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

}  // namespace lockstep::bench
