#include <map>

#include <gmock/gmock.h>

#include <lockstep/sim/math/pose.hpp>
#include <lockstep/sim/random/random.hpp>

#include "ant_farm.hpp"

namespace lockstep::test {
namespace {

Rules ants_with_poses() {
    Rules rules = ant_types();
    rules.element<Pose>("Pose");
    return rules;
}

Pose pose_at(Fixed x, Fixed y) { return {{x, y, 0}, {}}; }

std::vector<std::int32_t> ages_as_visited(const World& world) {
    std::vector<std::int32_t> ages;
    world.each<Ant>([&](const Ant& ant) { ages.push_back(ant.age); });
    return ages;
}

TEST(SpatialOrder, FollowsTheZCurveAndKeepsTheOrderOfTiesAndOfTablesWithNoPose) {
    World world(ants_with_poses(), {});
    world.spawn(Ant{2});
    world.spawn(Ant{1});
    world.spawn(Ant{16}, pose_at(2, 0));
    world.spawn(Ant{14}, pose_at(1, 1));
    world.spawn(Ant{12}, pose_at(-1, 30000));
    world.spawn(Ant{15}, pose_at(1, 1));
    world.spawn(Ant{13}, pose_at(0, 0));
    world.spawn(Ant{11}, pose_at(30000, -1));
    world.spawn(Ant{10}, pose_at(-32767, -32767));
    world.sort_by_position();
    world.spawn(Ant{17}, pose_at(0, 0));
    world.settle();
    EXPECT_THAT(ages_as_visited(world), testing::ElementsAre(2, 1, 10, 11, 12, 13, 14, 15, 16, 17));
}

TEST(SpatialOrder, WaitsForTheSystemToReturn) {
    Rules rules = ants_with_poses();
    rules.start([](World& world) {
        world.spawn(Ant{2}, pose_at(2, 0));
        world.spawn(Ant{1}, pose_at(1, 0));
    });
    rules.system("sort", [](World& world) {
        world.sort_by_position();
        EXPECT_THAT(ages_as_visited(world), testing::ElementsAre(2, 1));
    });
    World world(rules, {});
    world.step({});
    EXPECT_THAT(ages_as_visited(world), testing::ElementsAre(1, 2));
}

TEST(SpatialOrder, IdsKeepTheirElementsAndARollbackCrossesASort) {
    World world(ants_with_poses(), {});
    Random random(1, "places");
    std::map<Entity, std::pair<std::int32_t, Vec3>> made;
    for (std::int32_t age = 0; age < 500; ++age) {
        const Fixed x = random.between(-900_fx, 900_fx);
        const Pose pose = pose_at(x, random.between(-900_fx, 900_fx));
        made[world.spawn(Ant{age}, pose)] = {age, pose.position};
    }
    world.settle();
    const auto expect_whole = [&] {
        for (const auto& [id, values] : made) {
            EXPECT_EQ(world.get<Ant>(id)->age, values.first);
            EXPECT_EQ(world.get<Pose>(id)->position, values.second);
        }
    };
    const auto sorted_hash = [&] {
        world.sort_by_position();
        world.settle();
        return world.hash();
    };
    Bytes before;
    world.save(before);
    const Hash unsorted = world.hash();

    const Hash sorted = sorted_hash();
    EXPECT_NE(sorted, unsorted);
    expect_whole();
    EXPECT_EQ(sorted_hash(), sorted);

    world.restore(before);
    EXPECT_EQ(world.hash(), unsorted);
    expect_whole();
    EXPECT_EQ(sorted_hash(), sorted);
}

}  // namespace
}  // namespace lockstep::test
