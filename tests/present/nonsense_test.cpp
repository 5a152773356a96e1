// Scenes come from files and servers, so they may hold anything.

#include <array>
#include <cmath>

#include <lockstep/sim/random/random.hpp>

#include "fixture.hpp"
#include "support/errors.hpp"

namespace lockstep::present::test {
namespace {

Scene wild_scene(Random& random) {
    const auto word = [&] {
        const std::array<std::uint32_t, 6> words{0, 1, 0x7FFF'FFFF, 0x8000'0000, 0xFFFF'FFFF, random.next()};
        return words.at(random.below(6));
    };
    const auto number = [&] { return Fixed::from_raw(static_cast<std::int32_t>(word())); };
    const auto vector = [&] { return Vec3{number(), number(), number()}; };
    const auto pose = [&] { return Pose{vector(), {number(), number(), number(), number()}}; };
    Scene scene;
    scene.reset(word());
    for (int i = 0; i < 4; ++i) {
        const Entity id{random.below(4), 1};
        SceneEntity& entity = scene.add_entity(id, "ghost", pose());
        entity.size = vector();
        entity.period = static_cast<std::uint16_t>(word());
        entity.teleports = random.below(50) == 0 ? 1 : 0;
        if (random.below(2) == 0) scene.add_bone("arm", pose());
        if (random.below(2) == 0) scene.add_state("burning");
        scene.add_event("zap", id, vector(), {{"to_x", word()}});
        scene.events.back().tick = random.below(2) == 0 ? scene.tick : word();
    }
    return scene;
}

bool is_finite(glm::vec3 point) { return std::isfinite(point.x + point.y + point.z); }

TEST(Nonsense, AnyValuesGiveFinitePictures) {
    Random random(1, "scenes");
    Stage stage(robot_looks());
    std::size_t solids = 0;
    for (int round = 0; round < 1000; ++round) {
        const Scene scene = wild_scene(random);
        round % 5 == 0 ? stage.play(scene) : stage.correct(scene);
        const Picture picture = picture_at(stage, static_cast<float>(round % 3) / 2, {.span = 1e5F});
        solids += picture.solids.size();
        ASSERT_TRUE(is_finite(stage.pose(robot).value_or(Transform()).position)) << "round " << round;
        for (const Solid& solid : picture.solids) ASSERT_TRUE(is_finite(solid.top[3])) << "round " << round;
        for (const Light& light : picture.lights) ASSERT_TRUE(is_finite(light.position)) << "round " << round;
    }
    EXPECT_GT(solids, 500U);
}

TEST(Nonsense, WildCorrectionsDoNotAddUpToInfinity) {
    Stage stage(robot_looks());
    stage.play(robot_at(0, 0));
    stage.play(robot_at(1, 5000));
    for (Tick round = 2; round < 200; ++round) {
        stage.correct(robot_at(round, round % 2 == 0 ? 9000 : -9000, round % 2 == 0 ? 65535 : 1));
        ASSERT_LT(std::abs(x_at(stage, 1)), 1e8F) << "round " << round;
    }
}

TEST(Nonsense, BadRangesAreRefusedAndChangeNothing) {
    Stage stage(robot_looks());
    stage.play(robot_at(0, 1));
    Scene scene = robot_at(1, 2);
    scene.add_bone("arm", {});
    scene.add_entity({9, 1}, "robot", {}).bones = {5, 1};
    EXPECT_THROW(stage.play(scene), Error);
    scene.entities.back().bones = scene.entities.front().bones;
    EXPECT_THAT(lockstep::test::error_of([&] { stage.jump(scene); }), testing::HasSubstr("more than once"));
    EXPECT_EQ(x_at(stage, 1), 1);
    EXPECT_FALSE(stage.pose({9, 1}));
}

TEST(Nonsense, TheFirstEntityOfAnIdCounts) {
    Stage stage(robot_looks());
    Scene scene = robot_at(0, 1);
    scene.add_entity(robot, "robot", {{7, 0, 0}});
    stage.play(scene);
    EXPECT_EQ(x_at(stage, 1), 1);
}

TEST(Nonsense, EntitiesThatLeaveAreForgottenThoughTheTickStandsStill) {
    Stage stage(robot_looks());
    Scene scene = robot_at(5, 0, 1, "ghost");
    for (int round = 0; round < 1000; ++round) {
        ++scene.entities[0].id.generation;
        stage.play(scene);
    }
    EXPECT_THAT(picture_at(stage, 1).solids.size(), testing::AllOf(testing::Gt(15U), testing::Lt(150U)));
}

TEST(Nonsense, CuesAndHudNamesAreBounded) {
    struct CueCounter : Representation {
        void draw(const Appearance& appearance, Picture& picture) const override {
            picture.lights.resize(appearance.cues.size());
        }
    };
    const auto looks = std::make_shared<Looks>(*robot_looks());
    looks->types["beacon"] = [](const Look&) { return std::make_unique<CueCounter>(); };
    Stage stage(looks);
    Scene scene = robot_at(1, 0, 1, "custom");
    for (int i = 0; i < 1000; ++i) {
        scene.add_state(std::to_string(i));
        scene.add_event(std::to_string(i), robot, {});
    }
    scene.add_hud(std::nullopt, std::string(1000, 'x'), 0);
    stage.play(scene);
    EXPECT_EQ(picture_at(stage, 1).lights.size(), 64U + 64 + 1) << "states, events and the spawn";
    EXPECT_EQ(stage.hud(std::nullopt).at(0).name.size(), 256U);
}

TEST(Nonsense, EffectsAndTheirMemoryAreBounded) {
    int sounds = 0;
    const auto looks = std::make_shared<Looks>(*robot_looks());
    looks->effects.at("zap").particles.at(0).count = 1000;
    Stage stage(looks, {.on_sound = [&](Name, glm::vec3, float) { ++sounds; }});
    Scene first = robot_at(1, 0);
    first.add_event("zap", robot, {});
    stage.play(first);
    Scene flood = robot_at(2, 0);
    for (int i = 0; i < 65'536; ++i) flood.add_event("zap", {}, {});
    stage.play(flood);
    EXPECT_EQ(picture_at(stage, 1).sprites.size(), 263'000U);
    EXPECT_EQ(sounds, 4096);
    stage.play(first);
    stage.set_blend(1);
    EXPECT_EQ(sounds, 4097) << "the oldest event was forgotten";
}

}  // namespace
}  // namespace lockstep::present::test
