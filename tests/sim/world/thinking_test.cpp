#include <gmock/gmock.h>

#include "ant_farm.hpp"

namespace lockstep::test {
namespace {

Rules thinking_ants(int* thoughts = nullptr) {
    Rules rules = ant_farm();
    rules.think("forage", [thoughts](const World& world, Plan& plan) {
        if (thoughts != nullptr) ++*thoughts;
        world.each<Ant>([&](Entity id, const Ant& ant) {
            plan.set(id, Ant{ant.age, plan.random("work", id).between(0, 9)});
        });
    });
    return rules;
}

TEST(Thinking, EarlyOrLateGivesTheSameStatesAndRunsOnce) {
    int thoughts = 0;
    World early(thinking_ants(&thoughts), {});
    World late(thinking_ants(), {});
    World thoughtless(ant_farm(), {});
    for (int tick = 0; tick < 60; ++tick) {
        early.think();
        early.think();
        ASSERT_EQ(early.snapshot(), late.snapshot());
        ASSERT_EQ(run(early, 1), run(late, 1));
    }
    EXPECT_EQ(thoughts, 60);
    EXPECT_NE(run(thoughtless, 60), late.hash());
}

TEST(Thinking, IsForgottenWhenTheStateChangesUnderIt) {
    World world(thinking_ants(), {});
    run(world, 20);
    const Snapshot snapshot = world.snapshot();
    const Hash expected = run(world, 10);
    world.think();
    world.restore(snapshot.state);
    world.think();
    world.settle();
    EXPECT_EQ(run(world, 10), expected);
}

}  // namespace
}  // namespace lockstep::test
