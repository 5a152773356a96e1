#include <glm/gtc/quaternion.hpp>

#include "fixture.hpp"

namespace lockstep::present::test {
namespace {

/// At this rate a correction fades over six ticks. The robot has walked a metre a tick, to 10.
Stage walked_stage() {
    Stage stage(robot_looks(), {.tick_rate = 40});
    for (int tick = 0; tick <= 10; ++tick) stage.play(robot_at(static_cast<Tick>(tick), tick));
    return stage;
}

TEST(Correction, FadesWhileTheEntityKeepsItsCourse) {
    Stage stage = walked_stage();
    stage.correct(robot_at(11, 17));
    EXPECT_NEAR(x_at(stage, 0), 10, 1e-4);
    EXPECT_NEAR(x_at(stage, 1), 12, 1e-4);
    for (int tick = 12; tick < 20; ++tick) {
        stage.play(robot_at(static_cast<Tick>(tick), tick + 6));
        EXPECT_NEAR(x_at(stage, 1), tick + std::min(tick - 10, 6), 1e-4) << tick;
    }
}

TEST(Correction, LeavesARightGuessAloneAndAddsUpWrongOnes) {
    Stage stage = walked_stage();
    stage.correct(robot_at(11, 11));
    EXPECT_NEAR(x_at(stage, 0.5F), 10.5, 1e-4);
    stage.correct(robot_at(12, 18));
    const float shown = x_at(stage, 1);
    stage.correct(robot_at(13, 5));
    EXPECT_NEAR(x_at(stage, 0), shown, 1e-4);
}

TEST(Correction, EasesATurnButNotATeleport) {
    Stage stage = walked_stage();
    Scene scene = robot_at(11, 17);
    scene.entities[0].pose.rotation = Quat::from_heading(60_deg);
    stage.correct(scene);
    stage.set_blend(1);
    EXPECT_NEAR(glm::degrees(glm::roll(stage.pose(robot).value().rotation)), 10, 0.05);
    scene = robot_at(12, 500);
    scene.entities[0].teleports = 1;
    stage.correct(scene);
    EXPECT_NEAR(x_at(stage, 0.9F), 12, 1e-4);
    EXPECT_EQ(x_at(stage, 1), 500);
}

TEST(Correction, IsDrawnWhereItIsShownThoughItsTruePlaceIsOutOfView) {
    Stage stage(robot_looks(), {.tick_rate = 40});
    stage.play(robot_at(0, 0));
    stage.correct(robot_at(1, 5000));
    EXPECT_FALSE(picture_at(stage, 0).solids.empty());
}

}  // namespace
}  // namespace lockstep::present::test
