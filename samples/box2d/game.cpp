// Adopts a simulation that was not written for Lockstep. Box2D uses floats, and keeps contact caches that
// cannot be saved, so this game lists its fields but cannot restore them: tools reach a tick by simulating
// again.

#include <box2d/box2d.h>
#include <crates/game.hpp>

#include <lockstep/sim/random/random.hpp>
#include <lockstep/sim/struct_game.hpp>

// Non-intrusive field lists for Box2D's own types.
namespace boost::serialization {

template <class Archive>
void serialize(Archive& archive, b2Vec2& vector, unsigned /*version*/) {
    archive& make_nvp("x", vector.x) & make_nvp("y", vector.y);
}

template <class Archive>
void serialize(Archive& archive, b2Body& body, unsigned /*version*/) {
    b2Vec2 position = body.GetPosition();
    b2Vec2 velocity = body.GetLinearVelocity();
    float angle = body.GetAngle();
    float spin = body.GetAngularVelocity();
    bool awake = body.IsAwake();
    archive& make_nvp("position", position) & make_nvp("velocity", velocity);
    archive& make_nvp("angle", angle) & make_nvp("spin", spin) & make_nvp("awake", awake);
}

template <class Archive>
void serialize(Archive& archive, b2World& world, unsigned /*version*/) {
    for (b2Body* body = world.GetBodyList(); body != nullptr; body = body->GetNext())
        archive& make_nvp("body", *body);
}

}  // namespace boost::serialization

namespace crates {
namespace {

using namespace lockstep;

struct Pad {
    Axis<-100, 100> push;
    bool jump = false;
    LOCKSTEP_FIELDS(push, jump)
};

struct Crates {
    static constexpr bool can_restore = false;

    b2World world{{0, -10}};
    std::vector<b2Body*> balls;
    LOCKSTEP_FIELDS(world)

    explicit Crates(const Setup& setup) {
        const std::array<b2Vec2, 4> corners{{{-12, 0}, {-12, 16}, {12, 16}, {12, 0}}};
        b2ChainShape room;
        room.CreateLoop(corners.data(), 4);
        add(b2_staticBody, room, {0, 0});

        Random random(setup.seed, "crates");
        b2PolygonShape crate;
        crate.SetAsBox(0.5F, 0.5F);
        for (int i = 0; i < 12; ++i) {
            add(b2_dynamicBody, crate,
                b2Vec2(static_cast<float>(random.between(0, 600)) / 100,
                       static_cast<float>(6 + 11 * i) / 10));
        }
        b2CircleShape ball;
        ball.m_radius = 0.7F;
        while (balls.size() < setup.players) {
            balls.push_back(add(b2_dynamicBody, ball, {-10 + 2 * static_cast<float>(balls.size()), 1}));
        }
    }

    b2Body* add(b2BodyType type, const b2Shape& shape, b2Vec2 position) {
        b2BodyDef definition;
        definition.type = type;
        definition.position = position;
        b2Body* body = world.CreateBody(&definition);
        body->CreateFixture(&shape, 1);
        return body;
    }

    void step(const TickInput& input) {
        begin_system("push");
        for (std::uint32_t player = 0; player < input.players(); ++player) {
            const auto pad = input.get<Pad>(player);
            b2Body& ball = *balls[player];
            const float kick = ball.GetLinearVelocity().x * -0.07F + static_cast<float>(pad.push) * 0.013F;
            ball.ApplyLinearImpulseToCenter({kick, pad.jump && ball.GetPosition().y < 1 ? 9.0F : 0.0F}, true);
        }
        begin_system("box2d");
        world.Step(1.0F / default_tick_rate, 8, 3);
    }
};

}  // namespace

Game game() { return make_game<Crates, Pad>({.name = "box2d", .max_players = 4}); }

}  // namespace crates
