#include <glm/gtc/quaternion.hpp>

#include "fixture.hpp"

namespace lockstep::present::test {
namespace {

TEST(Motion, BlendsFromTheFirstTickOfAMoveAndNeverPastTheNewerPose) {
    Stage stage(robot_looks());
    for (Tick tick = 0; tick < 10; ++tick) stage.play(robot_at(tick, 0));
    stage.play(robot_at(10, 4));
    EXPECT_EQ(x_at(stage, 0), 0);
    EXPECT_EQ(x_at(stage, 0.25F), 1);
    EXPECT_EQ(x_at(stage, 3), 4);
    stage.play(robot_at(11, 4));
    EXPECT_EQ(x_at(stage, 0.5F), 4);
}

TEST(Motion, TheSceneOfTickZeroStandsStillAtAnyBlend) {
    Stage stage(robot_looks());
    stage.play(robot_at(0, 3));
    EXPECT_EQ(x_at(stage, 0), 3);
    EXPECT_EQ(x_at(stage, 0.5F), 3);
}

TEST(Motion, TurnsAtAConstantRateTheShortWay) {
    Stage stage(robot_looks());
    stage.play(robot_at(0, 0));
    Scene scene = robot_at(1, 0);
    scene.entities[0].pose.rotation = Quat::from_heading(200_deg);
    stage.play(scene);
    stage.set_blend(0.25F);
    EXPECT_NEAR(glm::degrees(glm::roll(stage.pose(robot)->rotation)), -40, 0.01);
}

TEST(Motion, KeepsItsSpeedWhileItsPeriodChanges) {
    Stage stage(robot_looks());
    stage.play(robot_at(0, 0));
    Tick tick = 0;
    for (const int period : {4, 4, 2, 1, 5, 3}) {
        const int target = static_cast<int>(tick) + period;
        for (int i = 0; i < period; ++i) {
            stage.play(robot_at(++tick, target, static_cast<std::uint16_t>(period)));
            EXPECT_NEAR(x_at(stage, 0.5F), static_cast<float>(tick) - 0.5F, 1e-4);
        }
    }
}

TEST(Motion, ATeleportNeverSlidesEvenAcrossSkippedTicks) {
    for (const Tick tick : {1, 4}) {
        Stage stage(robot_looks());
        stage.play(robot_at(0, 0));
        Scene scene = robot_at(tick, 50);
        scene.entities[0].teleports = 2;
        stage.play(scene);
        EXPECT_EQ(x_at(stage, 0.9F), 0);
        EXPECT_EQ(x_at(stage, 1), 50);
    }
}

TEST(Motion, AReusedIndexIsAnotherEntityThatAppearsInPlace) {
    Stage stage(robot_looks());
    stage.play(robot_at(0, 0));
    Scene scene = robot_at(3, 5);
    const Entity heir{robot.index, 2};
    scene.entities[0].id = heir;
    stage.play(scene);
    EXPECT_EQ(x_at(stage, 0.5F), 0);
    EXPECT_FALSE(stage.pose(heir));
    EXPECT_EQ(x_at(stage, 1, heir), 5);
    EXPECT_FALSE(stage.pose(robot));
}

TEST(Motion, NothingSlidesToASeek) {
    Stage stage(robot_looks());
    stage.play(robot_at(0, 0));
    stage.jump(robot_at(1, 9));
    EXPECT_EQ(x_at(stage, 0), 9);
}

TEST(Models, SkinFollowsTheWalkAndStatesTintOrHide) {
    Stage stage(robot_looks());
    stage.play(robot_at(0, 0));
    Scene scene = robot_at(1, 2);
    scene.add_state("hit");
    stage.play(scene);
    EXPECT_EQ(picture_at(stage, 0.5F).solids.at(0).color, Color(1, 0, 0, 1));
    const Solid solid = picture_at(stage, 1).solids.at(0);
    EXPECT_EQ(solid.color, Color(1));
    EXPECT_EQ(solid.bottom[3].z, 0);
    EXPECT_NEAR(solid.top[3].z, 1, 1e-5);
    scene.tick = 2;
    scene.add_state("inside");
    stage.play(scene);
    EXPECT_TRUE(picture_at(stage, 1).solids.empty());
}

TEST(Models, AnEntityThatLeavesStaysForItsGoneClip) {
    Stage stage(robot_looks());
    stage.play(robot_at(0, 0, 1, "ghost"));
    Scene empty;
    for (empty.tick = 1; empty.tick <= 6; ++empty.tick) stage.play(empty);
    const Solid solid = picture_at(stage, 1).solids.at(0);
    EXPECT_NEAR(solid.bottom[3].z, 5, 1e-4);
    EXPECT_EQ(solid.color, Color(0, 0, 1, 1));
    empty.tick = 17;
    stage.play(empty);
    EXPECT_TRUE(picture_at(stage, 0).solids.empty());
}

TEST(Models, AnUnknownLookGetsADebugShapeThatCanBePicked) {
    Stage stage(robot_looks());
    stage.play(robot_at(0, 3, 1, "unheard of"));
    for (const bool top_down : {false, true}) {
        const Camera camera{.top_down = top_down};
        EXPECT_FALSE(picture_at(stage, 1, camera).solids.empty());
        EXPECT_EQ(stage.pick(camera, *camera.to_screen({3, 0, 0.4F})), robot);
        EXPECT_FALSE(stage.pick(camera, {0.1F, 0.1F}));
        EXPECT_NEAR(camera.point_under(*camera.to_screen({3, 4, 0})).y, 4, 1e-3);
    }
}

TEST(Views, DrawOnlyTheRepresentationsThatTheirCameraCanSee) {
    struct Beacon : Representation {
        void draw(const Appearance& appearance, Picture& picture) const override {
            picture.lights.push_back({appearance.pose.position, 1, Color(1)});
        }
    };
    const auto looks = std::make_shared<Looks>(*robot_looks());
    looks->types["beacon"] = [](const Look&) { return std::make_unique<Beacon>(); };
    Stage stage(looks);
    Scene scene;
    for (std::uint32_t i = 0; i < 2500; ++i)
        scene.add_entity({i, 1}, "custom", {{i % 50 * 100, i / 50 * 100, 0}});
    stage.play(scene);
    // One crosses the first view between two ticks, with neither of its poses inside.
    scene.tick = 1;
    scene.entities[1].pose.position.x = -100;
    stage.play(scene);
    EXPECT_EQ(picture_at(stage, 0.5F).lights.size(), 2U);
    EXPECT_EQ(picture_at(stage, 0.5F, {.target = {4900, 700, 0}}).lights.at(0).position,
              glm::vec3(4900, 700, 0));
    EXPECT_EQ(split_screen(3).at(2).corner, glm::vec2(0, 0.5F));
}

TEST(Views, ShowTheirOwnPlayersHudAndEveryones) {
    Scene scene;
    scene.add_hud(0, "health", 10);
    scene.add_hud(1, "health", 20);
    scene.add_hud(std::nullopt, "goal", 0, "win");
    Stage stage(robot_looks());
    stage.play(scene);
    EXPECT_EQ(stage.hud(1).at(0).value, 20);
    EXPECT_EQ(stage.hud(1).at(1).text, "win");
    EXPECT_EQ(stage.hud(std::nullopt).size(), 1U);
}

}  // namespace
}  // namespace lockstep::present::test
