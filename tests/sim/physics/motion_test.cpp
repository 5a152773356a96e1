#include "support/property.hpp"
#include "yard.hpp"

namespace lockstep::test {
namespace {

using testing::ElementsAre;

TEST(PhysicsMotion, ABodySlidesAlongAWall) {
    Yard yard({Wall{{2, -50}, {2, 50}}});
    const Entity id = yard.put(Pose{}, disc_of(0.5_fx), Body{});
    yard.drive(id, {3, 3}, 30);
    EXPECT_NEAR(metres(yard.at(id).x), 1.25, 0.002);
    EXPECT_NEAR(metres(yard.at(id).y), 6, 0.002);
    EXPECT_EQ(yard.world.get<Body>(id)->velocity, (Vec2{0, 3}));
}

TEST(PhysicsMotion, ABoxStopsWhereItsCornerMeetsAWall) {
    Yard yard({Wall{{10, -50}, {10, 50}, 0}});
    const Entity id = yard.put(standing({}, 45_deg), box_of(2, 1), Body{});
    yard.drive(id, {8, 0}, 30);
    EXPECT_NEAR(metres(yard.at(id).x), 10 - 2.1213, 0.003);
}

TEST(PhysicsMotion, TheHeavierBodyPushesAndBothLearnTheForce) {
    Yard yard;
    const Entity tank = yard.put(Pose{}, box_of(2, 1), Body{{10, 0}, 900}, CollisionReport{});
    const Entity man = yard.put(standing({3, 0}), disc_of(0.5_fx), Body{{}, 100}, CollisionReport{});
    yard.run(15);
    EXPECT_NEAR(metres(yard.world.get<Body>(man)->velocity.x), 9, 0.001);
    EXPECT_NEAR(metres(yard.at(man).x - yard.at(tank).x), 2.5, 0.01);
    ASSERT_GE(yard.collisions.size(), 2U);
    const auto [target, collision] = yard.collisions[1];
    EXPECT_EQ(target, man);
    EXPECT_EQ(collision.other, tank);
    EXPECT_EQ(collision.normal, (Vec2{1, 0}));
    EXPECT_EQ(collision.speed, 10);
    EXPECT_NEAR(metres(collision.force), 100 * 9 * 15 / 1000.0, 0.001);
    EXPECT_EQ(yard.collisions[0].second.force, collision.force);
}

TEST(PhysicsMotion, OnlyThoseWhoAskHearOfCollisionsThatAreHardEnough) {
    Yard yard(fence(5));
    yard.put(standing({0, -2}), Collider{}, Body{{9, 0}, 100});
    yard.put(standing({0, 2}), Collider{}, Body{{9, 0}, 100}, CollisionReport{14});
    const Entity keen = yard.put(Pose{}, Collider{}, Body{{9, 0}, 100}, CollisionReport{13});
    yard.run(15);
    ASSERT_EQ(yard.collisions.size(), 1U);
    EXPECT_EQ(yard.collisions[0].first, keen);
    EXPECT_FALSE(yard.collisions[0].second.other);
}

TEST(PhysicsMotion, LayersHeightsAndStatesDecideWhatBlocks) {
    const auto passes = [](const Collider& door, Fixed z, const States& states) {
        Yard yard;
        yard.put(Pose{{3, 0, z}, {}}, door, states);
        const Entity id = yard.put(Pose{}, Collider{}, Body{{6, 0}});
        yard.run(15);
        return yard.at(id).x > 5;
    };
    const Collider door{.shape = Shape::box, .off_in = {"open"}};
    EXPECT_FALSE(passes(door, 1.9_fx, {{"hit"}}));
    EXPECT_TRUE(passes(door, 2, {}));
    EXPECT_TRUE(passes(door, 0, {{"open"}}));
    EXPECT_TRUE(passes({.mask = 2}, 0, {}));
    EXPECT_TRUE(passes({.trigger = true}, 0, {}));
}

TEST(PhysicsMotion, NothingLeavesAThinFenceHoweverFastOrCrowded) {
    EXPECT_TRUE(holds(
        [](std::uint64_t seed) {
            Random random(seed, "fence");
            Yard yard(fence(5));
            for (int number = 0; number < 80; ++number) {
                const Fixed size = random.between(0.02_fx, 0.7_fx);
                const Pose pose = standing(spot_within(random, 4), Angle::from_degrees(number));
                yard.put(pose, number % 4 == 0 ? box_of(size, size / 2) : disc_of(size),
                         Body{{}, random.between(1_fx, 30000_fx)});
            }
            const Vec2 rush = spot_within(random, 20);
            for (int tick = 0; tick < 30; ++tick) {
                yard.world.each<Body, Pose>([&](Body& body, Pose& pose) {
                    body.velocity = random.chance(0.1_fx) ? spot_within(random, 2000) : rush;
                    pose.rotation = Quat::from_heading(heading(pose.rotation) + 5_deg);
                });
                yard.run(1);
                yard.world.each<Pose>([](const Pose& pose) {
                    RC_ASSERT(std::max(abs(pose.position.x), abs(pose.position.y)) < 5);
                });
            }
        },
        15));
}

TEST(PhysicsMotion, FastBodiesDoNotPassThroughEachOther) {
    for (const Collider& collider : {disc_of(0.1_fx), box_of(0.1_fx, 0.1_fx)}) {
        for (const Fixed speed : {5_fx, 90_fx, 900_fx, 30000_fx}) {
            Yard yard;
            const Entity a = yard.put(standing({-3, 0}), collider, Body{{speed, 0}});
            const Entity b = yard.put(Pose{}, collider, Body{});
            const Entity c = yard.put(standing({4, 0}), collider, Body{{-speed / 2, 0}});
            yard.run(20);
            EXPECT_LT(yard.at(a).x, yard.at(b).x) << metres(speed);
            EXPECT_LT(yard.at(b).x, yard.at(c).x) << metres(speed);
        }
    }
}

TEST(PhysicsMotion, AFastBodyDoesNotStrikeThroughAWall) {
    Yard yard({Wall{{5, -5}, {5, 5}}});
    const Entity sheltered = yard.put(standing({7, 0}), Collider{}, Body{});
    yard.put(Pose{}, Collider{}, Body{{500, 0}});
    yard.run(2);
    EXPECT_EQ(yard.at(sheltered), (Vec2{7, 0}));
}

TEST(PhysicsMotion, BodiesOnOneSpotComeApart) {
    Yard yard;
    const Entity a = yard.put(Pose{}, Collider{}, Body{});
    const Entity b = yard.put(Pose{}, Collider{}, Body{});
    yard.run(5);
    EXPECT_NEAR(metres(distance(yard.at(a), yard.at(b))), 1, 0.001);
}

TEST(PhysicsTriggers, TellOfEachEntryAndExitOnceEvenAcrossARestore) {
    Yard yard;
    yard.put(standing({3, 0}), Collider{.trigger = true, .size = {1, 1}});
    const Entity walker = yard.put(Pose{}, Collider{}, Body{{3, 0}});
    yard.run(15);
    EXPECT_THAT(yard.entered, ElementsAre(walker));

    Yard copy;
    copy.world.restore(yard.world.snapshot().state);
    copy.run(15);
    EXPECT_THAT(copy.entered, ElementsAre());
    EXPECT_THAT(copy.left, ElementsAre(walker));

    yard.world.destroy(walker);
    yard.run(2);
    EXPECT_THAT(yard.left, ElementsAre(walker));
}

}  // namespace
}  // namespace lockstep::test
