#include <set>

#include "match.hpp"

namespace outpost {
namespace {

TEST(OutpostSoldier, RunsAtItsResourcesSpeedEvenOnADiagonal) {
    Match match = Match::on("", {{"ramirez.Soldier.speed", "6"}});
    match.hold({.move_x = 127, .move_y = -127, .aim = 90_deg}, 15);
    EXPECT_LT(abs(length(match.position(match.player())) - 6), 0.01_fx);
    EXPECT_EQ(heading(match.element<Pose>(match.player()).rotation), 90_deg);
}

TEST(OutpostSoldier, SlidesAlongAWall) {
    Match match = Match::on("walls = [{ from = [2, -20], to = [2, 20] }]");
    match.hold({.move_x = 127, .move_y = 127}, 30);
    EXPECT_LT(match.position(match.player()).x, 1.4_fx);
    EXPECT_GT(match.position(match.player()).y, 7);
}

TEST(OutpostWeapon, HurtsThenKillsAnEnemyAndScores) {
    Match match = Match::on("place = [{ resource = 'dummy', name = 'enemy', at = [5, 0] }]");
    const Entity enemy = match.named("enemy");
    match.hold({.fire = true}, 1);
    EXPECT_EQ(match.element<Health>(enemy).damage, 20);
    EXPECT_TRUE(match.in_state(enemy, "hit"));
    match.wait(5);
    EXPECT_FALSE(match.in_state(enemy, "hit"));
    match.hold({.fire = true}, 10);
    EXPECT_FALSE(match.world().alive(enemy));
    EXPECT_EQ(match.slot().kills, 1U);
}

TEST(OutpostWeapon, PassesFriendsAndLowWallsButNotHighOnes) {
    const std::string place =
        "place = [{ resource = 'dummy', name = 'friend', at = [2, 0], Side.team = 'blue' }, { resource = "
        "'dummy', name = 'enemy', at = [5, 0] }]\n";
    for (const bool high : {false, true}) {
        Match match = Match::on(
            place + "walls = [{ from = [3, -2], to = [3, 2], height = " + (high ? "3" : "0.8") + " }]");
        match.hold({.fire = true}, 1);
        EXPECT_EQ(match.element<Health>(match.named("friend")).damage, 0);
        EXPECT_EQ(match.element<Health>(match.named("enemy")).damage, high ? 0 : 20);
    }
}

TEST(OutpostWeapon, SpreadsWhileItFiresAndThenRecovers) {
    Match match = Match::on("");
    std::set<std::int64_t> sideways;
    for (int tick = 0; tick < 60; ++tick) {
        match.hold({.fire = true}, 1);
        const Scene scene = match.scene();
        for (const SceneEvent& shot : scene.events) sideways.insert(scene.data_of(shot)[1].value.raw);
    }
    EXPECT_EQ(sideways.size(), 20U);
    EXPECT_LE(std::max(-*sideways.begin(), *sideways.rbegin()), (0.125_fx * 30).raw());
    EXPECT_GT(match.element<Weapon>(match.player()).spread, 0);
    match.wait(15);
    EXPECT_EQ(match.element<Weapon>(match.player()).spread, 0);
}

TEST(OutpostPlayer, ComesBackAtTheSpawnPointAfterDying) {
    Match match =
        Match::on("place = [{ resource = 'barrel', at = [6, 0] }]", {{"barrel.Explosive.damage", "900"}});
    const Entity first = match.player();
    match.hold({.move_x = 127}, 10);
    match.hold({.fire = true}, 10);
    EXPECT_FALSE(match.world().alive(first));
    EXPECT_EQ(match.slot().deaths, 1U);
    match.wait(45);
    EXPECT_EQ(match.position(match.player()), Vec2());
}

TEST(OutpostPlayer, IsPlayedByTheAiWhileAbsent) {
    Match match = Match::on("place = [{ resource = 'dummy', name = 'enemy', at = [0, 9] }]");
    match.input.set_present(0, false);
    match.hold({.move_x = 127}, 60);
    EXPECT_FALSE(match.named("enemy"));
    EXPECT_LT(match.position(match.player()).x, 1);
    match.input.set_present(0, true);
    match.hold({.move_x = 127}, 15);
    EXPECT_GT(match.position(match.player()).x, 5);
}

TEST(OutpostContent, ARebalanceFirstChangesTheHashWhenPlayChanges) {
    const std::string level = "place = [{ resource = 'dummy', at = [5, 0] }]";
    Match before = Match::on(level);
    Match after = Match::on(level, {{"ramirez.Weapon.damage", "21"}});
    for (const bool fire : {false, true}) {
        before.hold({.fire = fire}, 5);
        after.hold({.fire = fire}, 5);
        EXPECT_EQ(before.world().hash() != after.world().hash(), fire);
    }
}

}  // namespace
}  // namespace outpost
