#include <set>

#include <gtest/gtest.h>
#include <outpost/elements.hpp>
#include <outpost/game.hpp>

#include <lockstep/sim/bots.hpp>
#include <lockstep/sim/world.hpp>

#include "support/heap.hpp"

namespace outpost {
namespace {

/// One player at the origin of an empty yard.
struct Yard : testing::Test {
    Yard() {
        world.each<const Explosive>([&](Entity id, const Explosive&) { world.destroy(id); });
        world.each<const Player, Pose>([&](Entity id, const Player&, Pose& pose) {
            soldier = id;
            pose = {};
        });
        world.settle();
    }

    Entity barrel(Fixed x, Fixed y) {
        return world.spawn(Pose{{x, y, 0}}, Health{.points = 40}, Explosive{});
    }

    void hold(Pad pad, Tick ticks) {
        TickInput input(1, controls_of<Pad>());
        input.set(0, pad);
        for (; ticks != 0; --ticks) world.step(input);
    }

    std::unique_ptr<Simulation> match = game().start({});
    World& world = dynamic_cast<World&>(*match);
    Entity soldier;
};

TEST_F(Yard, ASoldierRunsFiveMetresASecondEvenOnADiagonal) {
    hold({.move_x = 127, .move_y = -127, .aim = 90_deg}, 15);
    EXPECT_LT(abs(length(world.get<Pose>(soldier)->position) - 5), 0.01_fx);
    EXPECT_EQ(heading(world.get<Pose>(soldier)->rotation), 90_deg);
}

TEST_F(Yard, AShotBarrelExplodesAndSetsOffOnlyThoseNearIt) {
    const Entity shot = barrel(0, 6);
    const Entity near = barrel(3, 7);
    const Entity far = barrel(-9, 6);
    hold({.aim = 90_deg, .fire = true}, 15);
    EXPECT_FALSE(world.alive(shot));
    EXPECT_FALSE(world.alive(near));
    EXPECT_TRUE(world.alive(far));
}

TEST_F(Yard, ShotsStrayWithinTheSpread) {
    std::set<std::int64_t> sideways;
    Scene scene;
    for (int tick = 0; tick < 60; ++tick) {
        hold({.fire = true}, 1);
        world.scene(scene);
        for (const SceneEvent& shot : scene.events) sideways.insert(scene.data_of(shot)[1].value.raw);
    }
    EXPECT_GT(sideways.size(), 15U);
    EXPECT_LE(std::max(-*sideways.begin(), *sideways.rbegin()), (sin(3_deg) * 40).raw());
}

TEST(Outpost, ASteadyTickDoesNotAllocate) {
    if (!test::HeapWatch::available) GTEST_SKIP() << "the sanitizer owns the heap";
    const auto match = game().start({.players = 8});
    Bots bots(0, 8, controls_of<Pad>());
    while (match->tick() < 5000) match->step(bots.next(*match));
    const test::HeapWatch watch;
    while (match->tick() < 6000) {
        match->step(bots.next(*match));
        match->hash();
    }
    EXPECT_EQ(watch.allocations(), 0U);
}

}  // namespace
}  // namespace outpost
