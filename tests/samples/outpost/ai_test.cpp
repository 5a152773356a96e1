#include "match.hpp"

namespace outpost {
namespace {

TEST(OutpostAi, ShootsOnlyWhatItSees) {
    Match match = Match::on(
        "walls = [{ from = [5, -2], to = [5, 2] }]\nplace = [{ resource = 'guard', at = [10, 0] }]");
    match.wait(45);
    EXPECT_EQ(match.element<Health>(match.player()).damage, 0);
    match.hold({.move_y = 127}, 20);
    match.wait(75);
    EXPECT_GT(match.element<Health>(match.player()).damage, 0);
}

TEST(OutpostAi, FindsItsWayRoundWallsAndThroughADoor) {
    Match match = Match::on(R"(
        walls = [{ from = [-4, -4], to = [4, -4] }, { from = [4, -4], to = [4, 4] }, { from = [4, 4], to = [-4, 4] },
                 { from = [-4, 4], to = [-4, 1.75] }, { from = [-4, -1.75], to = [-4, -4] }]
        place = [{ resource = 'door', name = 'door', at = [-4, 0], heading = 90 }, { resource = 'raider', at = [12, 0] }])");
    match.wait(200);
    EXPECT_TRUE(match.in_state(match.named("door"), "open"));
    EXPECT_GT(match.element<Health>(match.player()).damage + match.slot().deaths, 0U);
}

TEST(OutpostAi, MansAFreeGunAndFiresIt) {
    Match match = Match::on(
        "place = [{ resource = 'gun', name = 'gun', at = [21, 0], heading = 180 }, { resource = 'guard', at "
        "= [25, 2] }]");
    match.wait(90);
    EXPECT_EQ(match.element<Controller>(match.named("gun")).driver, Driver::ai);
    EXPECT_GT(match.element<Health>(match.player()).damage, 0);
}

TEST(OutpostAi, RespawnsAtItsSpawnPoint) {
    Match match = Match::on(
        "place = [{ resource = 'arena_raider', at = [4, 0] "
        "}]");
    match.hold({.fire = true}, 20);
    EXPECT_EQ(match.world().count<Respawn>(), 0U);
    match.wait(73);
    EXPECT_EQ(match.world().count<Respawn>(), 1U);
    match.world().each<const Respawn, const Pose>(
        [](const Respawn&, const Pose& pose) { EXPECT_GT(pose.position.x, 490); });
}

TEST(OutpostSquad, FollowsItsPlayerUntilACommandSendsItElsewhere) {
    Match match = Match::on("", {{"squad_size", "1"}});
    Entity mate;
    match.world().each<const Squad>([&](Entity id, const Squad&) { mate = id; });
    match.hold({.move_x = 100}, 60);
    EXPECT_LT(distance(match.position(mate), match.position(match.player())), 6);

    match.input.add_command(0, Bytes{1, 2, 3});
    match.input.add_command(0, to_bytes(Order{Task::move, {10, 12}}));
    match.wait(75);
    EXPECT_LT(distance(match.position(mate), Vec2{10, 12}), 2);
}

}  // namespace
}  // namespace outpost
