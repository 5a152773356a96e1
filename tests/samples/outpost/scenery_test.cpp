#include <set>

#include "match.hpp"

namespace outpost {
namespace {

const std::string door_wall =
    "walls = [{ from = [4, -9], to = [4, -1.75] }, { from = [4, 1.75], to = [4, 9] }]\n";
const std::string door_level =
    door_wall + "place = [{ resource = 'door', name = 'door', at = [4, 0], heading = 90 }]";

TEST(OutpostBarrels, ExplodeInAChainThatDistanceAndWallsStop) {
    Match match = Match::on(R"(
        walls = [{ from = [6, -1.5], to = [14, -1.5] }]
        place = [{ resource = 'barrel', name = 'shot', at = [8, 0] }, { resource = 'barrel', name = 'second', at = [8, 3.5] },
                 { resource = 'barrel', name = 'third', at = [8, 7] }, { resource = 'barrel', name = 'far', at = [8, 13] },
                 { resource = 'barrel', name = 'sheltered', at = [8, -3] }])");
    match.hold({.fire = true}, 8);
    EXPECT_FALSE(match.named("shot"));
    EXPECT_TRUE(match.named("third"));
    match.wait(10);
    EXPECT_FALSE(match.named("second") || match.named("third"));
    EXPECT_TRUE(match.named("far") && match.named("sheltered"));
}

TEST(OutpostDoor, BlocksUntilUsedFromWithinRange) {
    Match match = Match::on(door_level);
    const Entity door = match.named("door");
    match.press_use();
    EXPECT_FALSE(match.in_state(door, "open"));
    match.hold({.move_x = 127}, 20);
    EXPECT_LT(match.position(match.player()).x, 3.6_fx);

    match.hold({.use = true}, 20);
    EXPECT_TRUE(match.in_state(door, "open"));
    EXPECT_EQ(heading(match.scene().bones.at(0).pose.rotation), 90_deg);
    match.hold({.move_x = 127}, 6);
    EXPECT_GT(match.position(match.player()).x, 5);
    match.press_use();
    EXPECT_FALSE(match.in_state(door, "open"));
}

TEST(OutpostDoor, StaysShutWhenLockedButCanBeShotDown) {
    Match match = Match::on(
        door_wall +
        "place = [{ resource = 'door', name = 'door', at = [4, 0], heading = 90, Door.locked = true }]");
    match.hold({.move_x = 127}, 10);
    match.press_use();
    EXPECT_FALSE(match.in_state(match.named("door"), "open"));
    match.hold({.move_x = 127, .fire = true}, 75);
    EXPECT_TRUE(match.in_state(match.named("door"), "destroyed"));
    EXPECT_GT(match.position(match.player()).x, 5);
}

TEST(OutpostCrowd, RoamsWithRandomLooksAndNoPhysics) {
    Match match = Match::on("place = [{ resource = 'village', at = [0, 0] }]");
    const Scene before = match.scene();
    match.wait(150);
    std::set<Name> looks;
    int moved = 0;
    for (const SceneEntity& entity : before.entities) {
        if (!match.world().has<Wanderer>(entity.id)) continue;
        looks.insert(entity.look);
        moved += match.position(entity.id) != entity.pose.position.xy();
    }
    EXPECT_EQ(moved, 16);
    EXPECT_GE(looks.size(), 3U);
    EXPECT_EQ(match.position(match.player()), Vec2());
}

TEST(OutpostCrowd, UpdatesLessOftenFarFromThePlayers) {
    Match match =
        Match::on("place = [{ resource = 'village', at = [0, 0] }, { resource = 'village', at = [200, 0] }]");
    match.wait(30);
    for (const SceneEntity& entity : match.scene().entities)
        EXPECT_EQ(entity.period, entity.pose.position.x > 100 ? 5 : 1);
}

TEST(OutpostCrowd, FleesAnExplosion) {
    Match match =
        Match::on("place = [{ resource = 'barrel', at = [8, 0] }, { resource = 'village', at = [8, 9] }]");
    match.hold({.fire = true}, 9);
    EXPECT_THAT(match.scene().states, testing::Contains(Name("fleeing")).Times(16));
}

}  // namespace
}  // namespace outpost
