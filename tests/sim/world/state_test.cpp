#include <gmock/gmock.h>

#include "ant_farm.hpp"
#include "support/errors.hpp"
#include "support/heap.hpp"
#include "support/property.hpp"

namespace lockstep::test {
namespace {

struct LaterAnt {
    std::int64_t wisdom = 3;
    std::int64_t age = 0;
    LOCKSTEP_FIELDS(wisdom, age)
};

TEST(WorldState, TheHashIsThatOfTheSnapshotWhichItsSchemaDescribes) {
    World world(ant_farm(), {});
    const Hash hash = run(world, 50);
    const Snapshot snapshot = world.snapshot();
    EXPECT_EQ(hash, hash_bytes(snapshot.state));
    EXPECT_EQ(snapshot.fields().find("entities")->entities().size(), world.count());
    world.each<Ant>([&](Entity id, const Ant& ant) {
        EXPECT_EQ(snapshot.fields().find("entities[" + std::to_string(id.index) + "].Ant.age")->integer(),
                  ant.age);
    });
}

TEST(WorldState, DoesNotDependOnTheOrderOfRegistrationOrOnUnusedElements) {
    Rules reversed;
    reversed.stream("work");
    reversed.event<Expire>("Expire");
    reversed.element<Queen>("Queen");
    reversed.element<Pose>("Aardvark");
    reversed.element<Load>("Load");
    add_ant_types(reversed);
    add_ant_life(reversed);
    World a(ant_farm(), {});
    World b(reversed, {});
    EXPECT_EQ(run(a, 100), run(b, 100));
}

TEST(WorldState, RestoredIntoAnyOtherWorldItGoesOnAlike) {
    EXPECT_TRUE(holds(
        [](std::uint8_t seed, std::uint8_t ticks, std::uint8_t other_ticks, bool by_name) {
            World world(ant_farm(), {.seed = seed});
            World other(ant_farm(), {.seed = 1});
            run(other, other_ticks % 60);
            const Hash saved = run(world, ticks % 60);
            const Snapshot snapshot = world.snapshot();
            by_name ? other.migrate(snapshot.fields()) : other.restore(snapshot.state);
            RC_ASSERT(other.hash() == saved);
            const Hash later = run(world, 25);
            RC_ASSERT(run(other, 25) == later);
            world.restore(snapshot.state);
            RC_ASSERT(run(world, 25) == later);
        },
        100));
}

TEST(WorldState, ADamagedSnapshotIsRefusedOrPlaysOnSafely) {
    World world(ant_farm(), {});
    run(world, 12);
    const Snapshot clean = world.snapshot();
    int refused = 0;
    for (std::size_t at = 0; at < clean.state.size(); ++at) {
        Snapshot damaged = clean;
        damaged.state[at] ^= 1;
        const Hash before = world.hash();
        if (error_of([&] { world.load(damaged); }) != "no error") {
            ++refused;
            ASSERT_EQ(world.hash(), before);
            continue;
        }
        run(world, 3);
        world.each<>([&](Entity id) { ASSERT_TRUE(world.alive(id)) << at; });
    }
    EXPECT_GT(refused, 50);
}

TEST(WorldState, RefusesAnIdThatAppearsTwice) {
    World world(ant_types(), {});
    world.spawn(Queen{});
    world.spawn(Queen{});
    world.settle();
    Snapshot snapshot = world.snapshot();
    snapshot.state.end()[-12] =
        0;  // the index of the last id, before its generation and the count of free ids
    EXPECT_THAT(error_of([&] { world.load(snapshot); }), testing::HasSubstr("appears twice"));
}

TEST(WorldState, LoadsByNameAfterElementsAndFieldsChange) {
    World old(ant_farm(), {});
    run(old, 30);
    Rules rules;
    rules.element<LaterAnt>("Ant");
    rules.event<Feed>("Feed");
    World world(rules, {});
    world.load(old.snapshot());
    EXPECT_EQ(world.tick(), 30U);
    EXPECT_EQ(world.count(), old.count());
    old.each<Ant>([&](Entity id, const Ant& ant) {
        EXPECT_EQ(world.get<LaterAnt>(id)->age, ant.age);
        EXPECT_EQ(world.get<LaterAnt>(id)->wisdom, 3);
    });
}

TEST(WorldState, CanBeRestoredAfterASystemThrows) {
    bool fail = false;
    Rules rules = ant_farm();
    rules.system("fail", [&](World& world) {
        if (!fail) return;
        for (int i = 0; i < 50; ++i) world.send(world.spawn(Ant{}), Feed{});
        throw Error("planted");
    });
    World world(rules, {});
    run(world, 30);
    const Snapshot snapshot = world.snapshot();
    const Hash later = run(world, 10);
    fail = true;
    EXPECT_EQ(error_of([&] { world.step({}); }), "planted");
    fail = false;
    world.restore(snapshot.state);
    EXPECT_EQ(run(world, 10), later);
}

TEST(WorldState, ATickDoesNotAllocateOnceTheWorldHasBeenThatLarge) {
    if (!HeapWatch::available) GTEST_SKIP() << "the sanitizer owns the heap";
    World world(ant_farm(), {});
    run(world, 100);
    const Snapshot start = world.snapshot();
    Bytes state;
    const HeapWatch warming;
    const auto play = [&] {
        for (int tick = 0; tick < 1000; ++tick) {
            run(world, 1);
            world.save(state);
        }
    };
    play();
    EXPECT_GT(warming.allocations(), 0U);
    world.restore(start.state);
    const HeapWatch steady;
    play();
    EXPECT_EQ(steady.allocations(), 0U);
}

}  // namespace
}  // namespace lockstep::test
