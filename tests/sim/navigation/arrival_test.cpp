#include <gmock/gmock.h>

#include "sim/navigation/walkers.hpp"
#include "sim/physics/yard.hpp"
#include "support/property.hpp"

namespace lockstep::test {
namespace {

/// By how much docs/reference/navigation.md says that a gap must be wider than the unit.
constexpr Fixed stated_margin = 0.5_fx;

Collider any_unit(Random& random) {
    const Fixed size = random.between(0.15_fx, 1.2_fx);
    return random.below(2) == 0 ? disc_of(size) : box_of(size, random.between(size / 2, size));
}

Walkers::Unit& send_any_way(Walkers& walkers, Random& random, Vec2 from, Vec2 goal,
                            const Collider& collider) {
    Walkers::Unit& unit = walkers.add(from, goal, collider);
    unit.follows_flow = random.below(2) == 0;
    unit.speed = random.between(Fixed(2), Fixed(7));
    walkers.world.get<Pose>(unit.id)->rotation =
        Quat::from_heading(random.below(2) == 0 ? Angle{} : random.angle());
    walkers.world.settle();
    return unit;
}

TEST(Arrival, AUnitPassesAnyGapThatIsWiderByTheMarginAndTriesNoneThatIsNarrower) {
    SCOPED_TRACE("LOCKSTEP_TEST_SEED=" + std::to_string(property_seed()));
    Random random(property_seed(), "gaps");
    for (int round = 0; round < 150; ++round) {
        const Collider collider = any_unit(random);
        const bool wide_enough = round % 4 != 0;
        const Fixed spare =
            wide_enough ? stated_margin + (round % 4 == 1 ? random.fraction() * 3 : Fixed()) : -0.02_fx;
        const Fixed thickness = round % 3 == 0 ? Fixed() : random.between(0.1_fx, Fixed(4));
        const Fixed jamb = clearance_of(collider) + (spare + thickness) / 2;
        const Angle slant = round % 5 == 0 ? 45_deg * round : random.angle();
        const Vec2 shift = spot_within(random, 50);
        const auto placed = [&](Vec2 point) { return rotate(point, slant) + shift; };
        std::vector<Wall> walls = fence(12);
        walls.push_back({{0, -12}, {0, -jamb}, thickness});
        walls.push_back({{0, jamb}, {0, 12}, thickness});
        for (Wall& wall : walls) wall = {placed(wall.from), placed(wall.to), wall.thickness};

        Walkers walkers(walls);
        const Vec2 from =
            placed({random.between(Fixed(-10), Fixed(-4)), random.between(Fixed(-10), Fixed(10))});
        const Vec2 goal =
            placed({random.between(Fixed(4), Fixed(10)), random.between(Fixed(-10), Fixed(10))});
        ASSERT_EQ(walkers.way_of(send_any_way(walkers, random, from, goal, collider)).has_value(),
                  wide_enough)
            << round;
        if (wide_enough) {
            ASSERT_EQ(walkers.run(450), 0U) << round;
        }
    }
}

// A way is certain wherever a unit that is wider by the margin is given one, since that one can be walked.
TEST(Arrival, ALoneUnitThatIsGivenAWayAmongAnyWallsArrives) {
    SCOPED_TRACE("LOCKSTEP_TEST_SEED=" + std::to_string(property_seed()));
    Random random(property_seed(), "rooms");
    int given = 0;
    const int rounds = 100;
    for (int round = 0; round < rounds; ++round) {
        std::vector<Wall> walls = fence(15);
        for (int i = 0; i < 8 + round % 16; ++i) {
            const Vec2 from = spot_within(random, 15);
            walls.push_back({from, from + spot_within(random, 8), random.fraction()});
        }
        Walkers walkers(walls);
        for (int i = 0; i < 4; ++i)
            walkers.world.spawn(standing(spot_within(random, 15), random.angle()), any_unit(random),
                                Obstacle{});
        walkers.world.settle();
        const Collider collider = any_unit(random);
        const PathOptions wider{.clearance = clearance_of(collider) + stated_margin / 2};
        const auto& navigation = walkers.world.service<Navigation>();
        const auto free_spot = [&] {
            // A way ends beside a goal that is not free.
            while (true) {
                const Vec2 spot = spot_within(random, 14);
                const auto is_free = [&](Vec2 step) {
                    return navigation.next_waypoint(spot + step, spot, wider) == spot;
                };
                if (is_free({0.01_fx, 0}) && is_free({-0.01_fx, 0}) && is_free({0, 0.01_fx}) &&
                    is_free({0, -0.01_fx}))
                    return spot;
            }
        };
        const Vec2 from = free_spot();
        const Vec2 goal = free_spot();
        const bool certain = navigation.find_path(from, goal, wider).has_value();
        if (!walkers.way_of(send_any_way(walkers, random, from, goal, collider))) {
            ASSERT_FALSE(certain) << round;
            continue;
        }
        ++given;
        ASSERT_EQ(walkers.run(1200), 0U) << round;
    }
    EXPECT_GT(given, rounds / 2);
}

TEST(Arrival, UnitsOfTwoSizesTakeTheirOwnWays) {
    Walkers walkers({{{0, -8}, {0, -1}}, {{0, 1}, {0, 8}}});
    const auto length_for = [&](Fixed clearance) {
        return walkers.world.service<Navigation>()
            .find_path({-5, 3}, {5, 3}, {.clearance = clearance})
            .value()
            .length;
    };
    EXPECT_LT(length_for(0.4_fx), 12.5_fx);
    EXPECT_GT(length_for(1), 16);
    EXPECT_LT(length_for(1), 19);
}

TEST(Arrival, PathsGoRoundASwampAndAlongARoadOnlyWhereThatPays) {
    for (const bool flow : {true, false}) {
        const auto furthest_y = [flow](Vec2 middle, Vec2 size, Fixed cost) {
            Walkers walkers({});
            walkers.world.spawn(standing(middle),
                                Collider{.shape = Shape::box, .trigger = true, .size = size},
                                TerrainCost{cost});
            walkers.add({-20, 0}, {20, 0}, disc_of(0.4_fx)).follows_flow = flow;
            Fixed furthest;
            while (walkers.run(1) != 0 && walkers.world.tick() < 600)
                furthest = std::max(furthest, abs(walkers.at(walkers.units[0]).y));
            EXPECT_THAT(walkers.units, testing::IsEmpty());
            return metres(furthest);
        };
        EXPECT_NEAR(furthest_y({}, {5, 6}, 4), 6.75, 1);
        EXPECT_LT(furthest_y({}, {1, 20}, 4), 1.5);
        EXPECT_NEAR(furthest_y({0, 6}, {20, 1}, 0.25_fx), 6, 1);
        EXPECT_LT(furthest_y({0, 30}, {20, 1}, 0.25_fx), 1.5);
    }
}

std::vector<Wall> hall_with_a_door() {
    std::vector<Wall> walls = fence(20);
    walls.push_back({{0, -20}, {0, -1}});
    walls.push_back({{0, 1}, {0, 20}});
    return walls;
}

TEST(Avoidance, TwoWayTrafficClearsATwoMetreDoor) {
    for (const Collider& collider : {disc_of(0.4_fx), box_of(0.35_fx, 0.35_fx)}) {
        for (const int count : {2, 10, 100}) {
            Walkers walkers(hall_with_a_door());
            for (int i = 0; i < count; ++i) {
                const int side = i % 2 == 0 ? 1 : -1;
                walkers.add({(5 + i / 20) * side, (i / 2 + 5) % 10 - 5}, {-15 * side, 0}, collider,
                            Avoidance{});
            }
            EXPECT_EQ(walkers.run(static_cast<Tick>(200 + 7 * count), 7), 0U) << count;
        }
    }
}

TEST(Avoidance, TwoWhoMeetHeadOnPassWithoutOverlapAndWithoutItTheyDeadlock) {
    for (const bool avoiding : {true, false}) {
        Walkers walkers({});
        for (const int side : {-5, 5}) {
            const Entity id = walkers.add({side, 0}, {-side, 0}, disc_of(0.4_fx)).id;
            if (avoiding) walkers.world.add(id, Avoidance{});
            walkers.world.settle();
        }
        while (walkers.world.tick() < 60 && walkers.run(1) == 2)
            ASSERT_GT(distance(walkers.at(walkers.units[0]), walkers.at(walkers.units[1])), 0.79_fx);
        EXPECT_EQ(walkers.run(5), avoiding ? 0U : 2U);
    }
}

TEST(Avoidance, NobodySqueezesPastAnotherTeam) {
    for (const std::uint16_t team : {std::uint16_t{0}, std::uint16_t{1}}) {
        Walkers walkers({{{-20, 0.7_fx}, {20, 0.7_fx}, 0}, {{-20, -0.7_fx}, {20, -0.7_fx}, 0}});
        walkers.add({-5, 0}, {5, 0}, disc_of(0.4_fx), Avoidance{});
        walkers.add({5, 0}, {-5, 0}, disc_of(0.4_fx), Avoidance{.team = team});
        EXPECT_EQ(walkers.run(200), team == 0 ? 0U : 2U);
    }
}

TEST(Avoidance, AGroupThatIsSentToOnePointSettlesRoundIt) {
    for (const Vec2 goal : {Vec2{10, 5}, Vec2{19, 19}}) {
        Walkers walkers(hall_with_a_door());
        Avoidance bound;
        bound.head_for(goal);
        for (int i = 0; i < 60; ++i)
            walkers.add({-5 - i / 10 * 2, i % 10 * 2 - 10}, goal, disc_of(i % 4 == 0 ? 0.5_fx : 0.35_fx),
                        bound);
        for (int tick = 0; tick < 600; ++tick) walkers.step();
        std::vector<Vec2> places;
        for (const Walkers::Unit& unit : walkers.units) {
            EXPECT_TRUE(walkers.world.get<Avoidance>(unit.id)->arrived());
            EXPECT_LT(distance(walkers.at(unit), goal), goal.x == 10 ? 6 : 11);
            for (const Vec2 other : places) EXPECT_GT(distance(walkers.at(unit), other), 0.65_fx);
            places.push_back(walkers.at(unit));
        }
        walkers.step();
        for (std::size_t i = 0; i < places.size(); ++i)
            EXPECT_LT(distance(walkers.at(walkers.units[i]), places[i]), 0.001_fx);
    }
}

TEST(Avoidance, ThoseWhoAreSentIntoOrBesideSomethingStopAtIt) {
    for (const Vec2 goal :
         {Vec2{-0.4_fx, 8}, Vec2{0, 8}, Vec2{19.7_fx, -19.7_fx}, Vec2{10, 10}, Vec2{11, 9}}) {
        for (const int count : {1, 24}) {
            Walkers walkers(hall_with_a_door());
            walkers.world.spawn(Pose{{10, 10, 0}, {}}, box_of(3, 3), Obstacle{});
            Avoidance bound;
            bound.head_for(goal);
            for (int i = 0; i < count; ++i)
                walkers.add({-5 - i / 6 * 2, i % 6 * 2}, goal, disc_of(i % 4 == 0 ? 0.5_fx : 0.35_fx), bound);
            for (int tick = 0; tick < 500; ++tick) walkers.step();
            for (const Walkers::Unit& unit : walkers.units) {
                EXPECT_TRUE(walkers.world.get<Avoidance>(unit.id)->arrived())
                    << count << " to " << metres(goal.x);
                EXPECT_LT(distance(walkers.at(unit), goal), count == 1 ? 4.5_fx : 9);
            }
        }
    }
}

TEST(Seams, ABodyKeepsItsSpeedAlongAnyRowOfTiles) {
    SCOPED_TRACE("LOCKSTEP_TEST_SEED=" + std::to_string(property_seed()));
    Random random(property_seed(), "tiles");
    for (int round = 0; round < 200; ++round) {
        // Round numbers make exact ties.
        const bool exact = round % 2 == 0;
        const Angle slant = exact ? 90_deg * (round / 2) : random.angle();
        const Fixed tile = exact ? Fixed(1 + round % 3) : random.between(0.5_fx, Fixed(3));
        std::vector<Wall> walls;
        for (int i = -8; i < 70; ++i) {
            const Wall wall{rotate({tile * i, 0}, slant),
                            rotate(round % 5 == 0 ? Vec2{tile * i, -3} : Vec2{tile * (i + 1), 0}, slant),
                            round % 5 == 0 ? tile : 0.5_fx};
            walls.insert(round % 3 == 0 ? walls.begin() : walls.end(), wall);
        }
        Yard yard(walls);
        const Angle turn = round % 4 < 2 ? Angle{} : random.angle();
        const Entity id = yard.put(standing(rotate({0, 3}, slant), slant + turn),
                                   round % 7 == 0 ? disc_of(0.5_fx) : box_of(1, 0.5_fx), Body{});
        const Vec2 velocity{exact ? 3.75_fx : 3,
                            exact ? -3.75_fx / (1 + round % 8 / 2) : -random.between(0.5_fx, Fixed(9))};
        yard.drive(id, rotate(velocity, slant), 100);
        ASSERT_NEAR(metres(rotate(yard.at(id), -slant).x), metres(velocity.x) * 100 / 15, 0.05) << round;
    }
}

TEST(ThinTriggers, OneThatIsCrossedWithinAStepIsEnteredAndThenLeft) {
    for (const bool trigger_moves : {false, true}) {
        Yard yard;
        const Vec2 velocity{60, 0};
        Collider line = box_of(0.05_fx, 5);
        line.trigger = true;
        yard.put(standing({7, 0}), line, Body{trigger_moves ? -velocity : Vec2{}});
        const Entity crossing =
            yard.put(standing({}), disc_of(0.3_fx), Body{trigger_moves ? Vec2{} : velocity});
        yard.put(standing({0, 5.4_fx}), disc_of(0.3_fx), Body{trigger_moves ? Vec2{} : velocity});
        yard.run(5);
        EXPECT_THAT(yard.entered, testing::ElementsAre(crossing));
        EXPECT_THAT(yard.left, testing::ElementsAre(crossing));
    }
}

}  // namespace
}  // namespace lockstep::test
