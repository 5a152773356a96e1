#include "match.hpp"

namespace outpost {
namespace {

TEST(OutpostGun, TakesControlFiresWithinItsArcAndHandsItBack) {
    Match match = Match::on(R"(place = [{ resource = 'gun', name = 'gun', at = [1.5, 0] },
        { resource = 'dummy', name = 'ahead', at = [6, 4.5] }, { resource = 'dummy', name = 'behind', at = [-6, 0] }])");
    const Entity gun = match.named("gun");
    match.press_use();
    EXPECT_EQ(match.element<Controller>(gun).driver, Driver::player);
    EXPECT_EQ(match.scene().avatars.at(0), gun);

    match.hold({.move_y = 127, .aim = 45_deg, .fire = true}, 45);
    EXPECT_FALSE(match.named("ahead"));
    EXPECT_LT(distance(match.position(match.player()), match.position(gun)), 1);
    match.hold({.aim = 180_deg, .fire = true}, 45);
    EXPECT_EQ(match.element<Health>(match.named("behind")).damage, 0);

    match.press_use();
    EXPECT_EQ(match.element<Controller>(gun).driver, Driver::none);
    match.hold({.move_y = 127}, 15);
    EXPECT_GT(match.position(match.player()).y, 5);
}

const std::string tank_beside = "place = [{ resource = 'tank', name = 'tank', at = [0, -2] }";

TEST(OutpostTank, DrivesByThrottleAndSteeringAndCarriesItsSoldier) {
    Match match = Match::on(tank_beside + "]");
    const Entity tank = match.named("tank");
    match.press_use();
    match.hold({.move_y = 127}, 30);
    EXPECT_GT(match.position(tank).x, 10);
    EXPECT_EQ(match.position(match.player()), match.position(tank));
    match.hold({.move_x = 127, .move_y = 127}, 15);
    EXPECT_LT(match.position(tank).y, -4);
    match.wait(20);
    match.press_use();
    EXPECT_FALSE(match.in_state(match.player(), "inside"));
    EXPECT_GT(distance(match.position(match.player()), match.position(tank)), 1.5_fx);
}

TEST(OutpostTank, HurtsWhatItHitsByTheForceOfTheCollision) {
    const auto damage_at = [](std::int32_t throttle) {
        Match match = Match::on(
            tank_beside + ", { resource = 'dummy', name = 'victim', at = [12, -2], Health.points = 5000 }]");
        match.press_use();
        const Health& health = match.element<Health>(match.named("victim"));
        for (int tick = 0; tick < 200 && health.damage == 0; ++tick) match.hold({.move_y = throttle}, 1);
        return health.damage;
    };
    EXPECT_GT(damage_at(40), 0);
    EXPECT_GT(damage_at(127), 2 * damage_at(40));
}

TEST(OutpostTank, ShellsExplodeAndItsLossThrowsOutTheCrew) {
    Match match =
        Match::on(tank_beside + ", { resource = 'barrel', at = [4, -2] }]", {{"tank.Health.points", "50"}});
    match.press_use();
    match.hold({.fire = true}, 8);
    EXPECT_FALSE(match.named("tank"));
    EXPECT_EQ(match.element<Controller>(match.player()).driver, Driver::player);
    EXPECT_FALSE(match.in_state(match.player(), "inside"));
}

TEST(OutpostTank, IsDrivenByTheAiWhenItsPlayerLeaves) {
    Match match = Match::on(tank_beside + ", { resource = 'dummy', name = 'enemy', at = [0, 50] }]");
    match.press_use();
    match.input.set_present(0, false);
    match.wait(75);
    EXPECT_GT(match.position(match.named("tank")).y, 15);
    match.wait(75);
    EXPECT_FALSE(match.named("enemy"));
}

}  // namespace
}  // namespace outpost
