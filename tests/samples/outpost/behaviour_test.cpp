// What a case file cannot say: sums over entities, and comparisons of two matches. See cases/ for the rest.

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

const std::string tank_beside = "place = [{ resource = 'tank', name = 'tank', at = [0, -2] }";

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

TEST(OutpostWeapon, ASnapshotWithASpreadThatWouldOverflowIsRefused) {
    const Match match = Match::on("");
    match.world().get<Weapon>(match.player())->spread = 32767;
    const Snapshot crafted = match.world().snapshot();
    EXPECT_THROW(Match::on("").world().load(crafted), Error);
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

}  // namespace
}  // namespace outpost
