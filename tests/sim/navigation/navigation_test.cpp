#include <gmock/gmock.h>

#include <lockstep/sim/navigation.hpp>
#include <lockstep/sim/physics.hpp>
#include <lockstep/sim/random/random.hpp>

#include "support/heap.hpp"
#include "support/property.hpp"

namespace lockstep::test {
namespace {

constexpr Vec2 west_yard{-6, 6};
constexpr Vec2 east_yard{6, 6};

/// Two closed yards, joined by a 2 m doorway about `(0, 0) + shift`.
std::vector<Wall> two_yards(Vec2 shift = {}, Fixed thickness = 0.5_fx) {
    return {{{-10, -10}, {10, -10}},
            {{10, -10}, {10, 10}},
            {{10, 10}, {-10, 10}},
            {{-10, 10}, {-10, -10}},
            {{shift.x, -10}, {shift.x, shift.y - 1}, thickness},
            {{shift.x, shift.y + 1}, {shift.x, 10}, thickness}};
}

Rules navigable(const std::vector<Wall>& walls, NavigationOptions options = {}) {
    Rules rules;
    add_physics(rules, {.walls = [walls](const World&) { return walls; }});
    add_navigation(rules, options);
    return rules;
}

Entity hang_yard_door(World& world, bool openable = true) {
    return world.spawn(Pose{{}, Quat::from_heading(90_deg)}, States{}, Obstacle{openable},
                       Collider{.shape = Shape::box, .size = {1, 0.1_fx}, .off_in = {Name("open"), Name()}});
}

bool yards_joined(const World& world, PathOptions options = {}) {
    const auto& navigation = world.service<Navigation>();
    const bool found = navigation.next_waypoint(west_yard, east_yard, options).has_value();
    EXPECT_EQ(navigation.find_path(west_yard, east_yard, options).has_value(), found);
    EXPECT_EQ(navigation.flow_direction(west_yard, east_yard, options).has_value(), found);
    return found;
}

Vec2 point_near_yards(Random& random) {
    return {random.between(Fixed(-18), Fixed(18)), random.between(Fixed(-18), Fixed(18))};
}

TEST(Navigation, HeadsStraightWhereNothingIsInTheWay) {
    const World empty(navigable({}), {});
    EXPECT_EQ(empty.service<Navigation>().next_waypoint({}, {3, 4}), (Vec2{3, 4}));
    EXPECT_EQ(empty.service<Navigation>().flow_direction({}, {0, 4}), (Vec2{0, 1}));
    EXPECT_EQ(empty.service<Navigation>().flow_direction({}, {}), Vec2{});
    const World world(navigable(two_yards()), {});
    EXPECT_EQ(world.service<Navigation>().find_path({50, 0}, {53, 4}).value_or(Path{}).length, 5);
    const Path round = world.service<Navigation>().find_path({-50, 0}, {50, 0}).value_or(Path{});
    EXPECT_GT(round.length, 102);
    EXPECT_LT(round.length, 110);
}

TEST(Navigation, PassesATwoMetreDoorwayWhereverItLies) {
    for (int i = 0; i < 8 * 8 * 3; ++i) {
        const World world(navigable(two_yards({Fixed(i % 8) / 8, Fixed(i / 8 % 8) / 8}, Fixed(i / 64) / 4)),
                          {});
        EXPECT_TRUE(yards_joined(world)) << i;
    }
}

TEST(Navigation, NeverCrossesAThinWallAtAnySlantOrCellSize) {
    SCOPED_TRACE("LOCKSTEP_TEST_SEED=" + std::to_string(property_seed()));
    Random random(property_seed(), "pens");
    for (int round = 0; round < 100; ++round) {
        const Vec2 u = direction(round < 4 ? 45_deg * round : random.angle()) * 12;
        const Vec2 v = perpendicular(u);
        const World world(navigable({{u, v, 0}, {v, -u, 0}, {-u, -v, 0}, {-v, u, 0}},
                                    {.cell_size = 1 + round % 4, .clearance = 0}),
                          {});
        const Vec2 wall_middle = (u + v) / 2;
        EXPECT_TRUE(world.service<Navigation>().next_waypoint({}, wall_middle * 0.8_fx)) << round;
        EXPECT_FALSE(world.service<Navigation>().next_waypoint({}, wall_middle * 1.25_fx)) << round;
    }
}

TEST(Navigation, FollowsDoorsAndBarrels) {
    World world(navigable(two_yards()), {});
    const Entity door = hang_yard_door(world);
    world.settle();
    EXPECT_FALSE(yards_joined(world));
    EXPECT_TRUE(yards_joined(world, {.opens_doors = true}));
    for (const bool open : {true, false}) {
        world.get<States>(door)->set("open", open);
        world.settle();
        EXPECT_EQ(yards_joined(world), open);
    }
    const Entity barrel = world.spawn(Pose{}, Collider{}, Obstacle{});
    world.destroy(door);
    world.settle();
    EXPECT_FALSE(yards_joined(world, {.opens_doors = true}));
    EXPECT_FALSE(yards_joined(world));
    world.get<Pose>(barrel)->position.y = -6;
    world.settle();
    EXPECT_TRUE(yards_joined(world));
}

TEST(Navigation, AGoalInAWallEndsOnItsOwnSideAndAStartThereLeadsOut) {
    const World world(navigable(two_yards({0.25_fx, 0})), {});
    const auto& navigation = world.service<Navigation>();
    EXPECT_LT(distance(navigation.next_waypoint(east_yard, {0.4_fx, 6.5_fx}).value(), {1.06_fx, 6.5_fx}),
              0.01_fx);
    EXPECT_EQ(navigation.next_waypoint({0.4_fx, 6.5_fx}, east_yard), east_yard);
}

TEST(Navigation, SeesObstaclesWhereThereAreNoWalls) {
    World world(navigable({}), {});
    world.spawn(Pose{{900, 0, 0}, {}}, Collider{.size = {3, 0}}, Obstacle{});
    world.settle();
    const Path path = world.service<Navigation>().find_path({890, 0}, {910, 0}).value();
    EXPECT_GT(path.length, 21);
    EXPECT_LT(path.length, 23);
}

TEST(Navigation, ASystemSeesObstaclesAsTheLastStepLeftThem) {
    Rules rules = navigable(two_yards());
    std::vector<bool> seen;
    rules.start([](World& world) { hang_yard_door(world); });
    rules.system("open", [&](World& world) {
        world.each<States>([](States& states) { states.set("open"); });
        seen.push_back(yards_joined(world));
    });
    World world(rules, {});
    world.step({});
    world.step({});
    EXPECT_EQ(seen, (std::vector<bool>{false, true}));
}

TEST(Navigation, LeadsABodyThroughTheDoorway) {
    SCOPED_TRACE("LOCKSTEP_TEST_SEED=" + std::to_string(property_seed()));
    Random random(property_seed(), "walks");
    for (int round = 0; round < 200; ++round) {
        World world(navigable(two_yards({random.fraction(), random.fraction()})), {});
        const Vec2 start{random.between(Fixed(-9), Fixed(-1)), random.between(Fixed(-9), Fixed(9))};
        // Goals level with the start make agents meet the doorway's sides head on.
        const Vec2 goal{6, round % 4 < 2 ? start.y : east_yard.y};
        const Entity id = world.spawn(Pose{with_z(start, 0), {}}, Collider{}, Body{});
        world.settle();
        const auto& navigation = world.service<Navigation>();
        const auto at = [&] { return world.get<Pose>(id)->position.xy(); };
        while (distance(at(), goal) > 0.3_fx) {
            const Vec2 way = round % 2 == 0 ? navigation.flow_direction(at(), goal).value_or(Vec2{})
                                            : navigation.next_waypoint(at(), goal).value_or(at()) - at();
            world.get<Body>(id)->velocity = with_length(way, 4);
            world.step({});
            ASSERT_LT(world.tick(), 130U) << round;
        }
    }
}

TEST(Navigation, AFarWallClosesNoDoor) {
    std::vector<Wall> walls = two_yards();
    walls.push_back({{15'000, 15'000}, {15'001, 15'000}});
    EXPECT_TRUE(yards_joined(World(navigable(walls), {})));
}

TEST(Navigation, AHugeLevelTakesLittleMemory) {
    const World world(
        navigable({{{-1000, -1000}, {-990, -1000}}, {{0, -50}, {0, 50}}, {{990, 1000}, {1000, 1000}}}), {});
    const HeapWatch heap;
    const auto& navigation = world.service<Navigation>();
    EXPECT_EQ(navigation.grid().cell_size(), 4);
    EXPECT_LE(navigation.grid().cell_count(), NavigationOptions{}.max_cells);
    const Path path = navigation.find_path({-900, 0}, {900, 0}).value_or(Path{});
    EXPECT_GT(path.length, 1802);
    EXPECT_LT(path.length, 1830);
    EXPECT_LT(heap.peak_bytes(), 8'000'000U);
}

TEST(Navigation, RefusesOptionsOutOfRange) {
    EXPECT_THROW(navigable({}, {.cell_size = 0}), Error);
    EXPECT_THROW(navigable({}, {.clearance = -1}), Error);
    EXPECT_THROW(navigable({}, {.max_cells = 3}), Error);
    EXPECT_THROW(navigable({}, {.flow_fields = 0}), Error);
    EXPECT_THAT(
        [] { navigable({}, {.cell_size = 65}); },
        testing::ThrowsMessage<Error>(testing::HasSubstr("cell_size is 65; use a value from 0.0625 to 64")));
    EXPECT_THROW(navigable({}, {.clearance = 65}), Error);
    EXPECT_THROW(navigable({}, {.margin = 257}), Error);
    EXPECT_THROW(navigable({}, {.max_cells = NavGrid::most_cells + 1}), Error);
    EXPECT_THROW(navigable({}, {.flow_fields = 1025}), Error);
}

TEST(Navigation, SeesValuesOutOfRangeAsPhysicsDoes) {
    const World long_wall(navigable({{{-30'000, 0}, {30'000, 0}}}), {});
    const NavGrid& grid = long_wall.service<Navigation>().grid();
    EXPECT_TRUE(grid.blocked(grid.cell_at({15'000, 0})));

    World world(navigable(two_yards()), {});
    world.spawn(Pose{{5000, 0, 0}, {}}, Collider{.size = {16'000, 0}}, Obstacle{});
    world.settle();
    EXPECT_TRUE(yards_joined(world));
}

/// Walkers ask the way just after a system has swung the door and moved a barrel.
Rules busy_yards(std::uint32_t flow_fields) {
    Rules rules = navigable(two_yards(), {.flow_fields = flow_fields});
    rules.stream("yards");
    rules.start([](World& world) {
        hang_yard_door(world);
        world.spawn(Pose{}, Collider{}, Obstacle{});
        for (int i = 0; i < 8; ++i) world.spawn(Pose{{-6, 2 * i - 8, 0}, {}}, Collider{}, Body{});
    });
    rules.system("disturb", [](World& world) {
        auto random = world.random("yards");
        world.each<const Obstacle, Pose, States*>([&](const Obstacle&, Pose& pose, States* states) {
            if (states != nullptr)
                states->set("open", random.chance(0.7_fx));
            else if (random.chance(0.2_fx))
                pose.position = {3, random.between(-5, 5), 0};
        });
    });
    rules.system("walk", [](World& world) {
        const auto& navigation = world.service<Navigation>();
        int number = 0;
        world.each<const Pose, Body>([&](const Pose& pose, Body& body) {
            const Vec2 at = pose.position.xy();
            const Vec2 goal{7, ++number - 4};
            const PathOptions options{.opens_doors = number % 3 == 0};
            body.velocity = navigation.flow_direction(at, goal, options).value_or(Vec2{}) * 2 +
                            normalized(navigation.next_waypoint(at, goal, options).value_or(at) - at);
        });
    });
    return rules;
}

TEST(Navigation, QueriesEvictionAndLoadingChangeNoHash) {
    SCOPED_TRACE("LOCKSTEP_TEST_SEED=" + std::to_string(property_seed()));
    Random random(property_seed(), "queries");
    World quiet(busy_yards(16), {});
    World curious(busy_yards(16), {});
    World forgetful(busy_yards(1), {});
    World rewound(busy_yards(16), {});
    for (int tick = 0; tick < 80; ++tick) {
        for (int query = 0; query < (tick % 40 == 1 ? 1000 : 10); ++query) {
            const Vec2 from = point_near_yards(random);
            const Vec2 goal = point_near_yards(random);
            const PathOptions options{.opens_doors = query % 2 == 0};
            const auto& navigation = curious.service<Navigation>();
            ASSERT_EQ(navigation.next_waypoint(from, goal, options).has_value(),
                      navigation.flow_direction(from, goal, options).has_value());
            if (query == 5) curious.think();
        }
        World fresh(busy_yards(16), {});
        fresh.restore(quiet.snapshot().state);
        rewound.step({});
        rewound.restore(quiet.snapshot().state);
        quiet.step({});
        for (World* world : {&curious, &forgetful, &fresh, &rewound}) {
            world->step({});
            ASSERT_EQ(world->hash(), quiet.hash()) << tick;
        }
    }
    int arrived = 0;
    quiet.each<Pose, Body>([&](const Pose& pose, const Body&) { arrived += pose.position.x > 0 ? 1 : 0; });
    EXPECT_GT(arrived, 0);
}

}  // namespace
}  // namespace lockstep::test
