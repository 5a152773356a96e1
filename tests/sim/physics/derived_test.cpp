#include "support/heap.hpp"
#include "support/property.hpp"
#include "yard.hpp"

namespace lockstep::test {
namespace {

TEST(PhysicsIndex, CellSizeAndRestoringChangeNoHash) {
    EXPECT_TRUE(holds(
        [](std::uint64_t seed) {
            Random random(seed, "cells");
            Yard yard(fence(22));
            scatter(yard, random, 200, 20);
            scatter(yard, random, 20, 5, spot_within(random, 15'000));
            Yard fine(fence(22), 0.125_fx);
            Yard coarse(fence(22), 64);
            coarse.world.restore(yard.world.snapshot().state);
            for (int tick = 0; tick < 20; ++tick) {
                fine.world.restore(yard.world.snapshot().state);
                for (Yard* each : {&yard, &fine, &coarse}) each->run(1);
                RC_ASSERT(fine.world.hash() == yard.world.hash());
                RC_ASSERT(coarse.world.hash() == yard.world.hash());
            }
        },
        8));
}

TEST(PhysicsIndex, QueriesBetweenTicksChangeNoHash) {
    Rules rules;
    add_physics(rules);
    rules.start([](World& world) {
        Random random(1, "chase");
        for (int number = 0; number < 100; ++number)
            world.spawn(standing(spot_within(random, 15)), Collider{}, Body{});
    });
    rules.system("flee", [](World& world) {
        world.each<const Pose, Body>([&](Entity id, const Pose& pose, Body& body) {
            const Entity other = world.service<Physics>().nearest(pose.position.xy(), 3, all_layers, id);
            if (other) body.velocity = (pose.position - world.get<Pose>(other)->position).xy();
        });
    });
    World asked(rules, {});
    World quiet(rules, {});
    Random random(2, "rays");
    for (int tick = 0; tick < 30; ++tick) {
        for (int number = 0; number < 200; ++number)
            asked.service<Physics>().cast_ray({{}, spot_within(random, 20)});
        asked.step({});
        quiet.step({});
        ASSERT_EQ(asked.hash(), quiet.hash());
    }
}

TEST(PhysicsIndex, ASteadyStepAllocatesNothing) {
    if (!HeapWatch::available) GTEST_SKIP();
    Random random(1, "steady");
    Yard yard(fence(30));
    for (int number = 0; number < 900; ++number)
        yard.put(standing(spot_within(random, 29)), Collider{}, Body{spot_within(random, 3), 1, 1});
    yard.run(100);
    const HeapWatch watch;
    yard.run(50);
    EXPECT_EQ(watch.allocations(), 0U);
}

TEST(PhysicsIndex, ABodyTakesUnder180Bytes) {
    if (!HeapWatch::available) GTEST_SKIP();
    constexpr std::int32_t count = 63 * 63;
    Random random(1, "memory");
    Yard yard(fence(63));
    for (std::int32_t number = 0; number < count; ++number)
        yard.put(standing({number % 63 * 2 - 62, number / 63 * 2 - 62}), Collider{},
                 Body{spot_within(random, 3), 1, 1});
    const HeapWatch watch;
    yard.run(10);
    EXPECT_LT(watch.peak_bytes() / count, 180U);
}

TEST(PhysicsIndex, AVastSparseWorldTakesLittleMemory) {
    if (!HeapWatch::available) GTEST_SKIP();
    Yard yard(fence(15'990));
    yard.put(standing({-15'000, -15'000}), Collider{}, Body{});
    const Entity far = yard.put(standing({15'000, 15'000}), Collider{}, Body{{900, 0}});
    yard.put(Pose{}, box_of(4000, 4000));
    const HeapWatch watch;
    yard.run(30);
    EXPECT_LT(watch.peak_bytes(), 10'000U);
    EXPECT_NEAR(metres(yard.at(far).x), 15'989.5, 0.01);
}

TEST(PhysicsLimits, AnyValuesLeaveBodiesInTheWorld) {
    EXPECT_TRUE(holds(
        [](std::uint64_t seed) {
            Random random(seed, "any");
            const auto any = [&] {
                const std::array<std::int32_t, 6> values{
                    INT32_MIN, INT32_MAX, 0, -1, 70'000, static_cast<std::int32_t>(random.next())};
                return Fixed::from_raw(random.pick(values));
            };
            Yard yard(
                {{{any(), any()}, {any(), any()}, any(), 3}, {{any(), any()}, {any(), any()}, any(), any()}});
            for (int number = 0; number < 30; ++number) {
                const Entity id =
                    yard.put(Pose{{any(), any(), number % 2 == 0 ? 0 : any()}, {any(), any(), any(), any()}},
                             Collider{.shape = random.chance(0.5_fx) ? Shape::box : Shape::circle,
                                      .size = {any(), any()},
                                      .height = any()},
                             CollisionReport{any()});
                if (number % 4 != 0) yard.world.add(id, Body{{any(), any()}, any(), any()});
            }
            std::vector<Entity> found;
            for (int tick = 0; tick < 5; ++tick) {
                yard.run(1);
                const Ray ray{{any(), any()}, {any(), any()}};
                RC_ASSERT(yard.physics().is_clear(ray) == !yard.physics().cast_ray(ray));
                const Fixed range = any();
                yard.physics().overlapping(ray.from, range, all_layers, found);
                if (yard.physics().nearest(ray.from, range)) RC_ASSERT(!found.empty());
            }
            yard.world.each<Pose, Body>([](const Pose& pose, const Body&) {
                RC_ASSERT(std::max(abs(pose.position.x), abs(pose.position.y)) <= 16'000);
            });
        },
        150));
}

TEST(PhysicsLimits, ABodyMovesAtMost64MetresAStep) {
    Yard yard;
    const Entity id = yard.put(Pose{}, Collider{}, Body{{30'000, 0}});
    yard.run(1);
    EXPECT_NEAR(metres(yard.at(id).x), 64, 0.001);
}

TEST(PhysicsLimits, AHeapOfThousandsOnOneSpotIsRefused) {
    Yard yard;
    for (int number = 0; number < 2100; ++number) yard.world.spawn(Pose{}, Collider{}, Body{});
    EXPECT_THAT([&] { yard.run(1); },
                testing::ThrowsMessage<Error>(testing::HasSubstr("spread the bodies out")));
}

TEST(PhysicsLimits, OptionsOutOfRangeAreRefused) {
    Rules rules;
    EXPECT_THROW(add_physics(rules, {.tick_rate = 0}), Error);
    EXPECT_THROW(add_physics(rules, {.cell_size = 0}), Error);
    EXPECT_THROW(add_physics(rules, {.tick_rate = 1001}), Error);
    EXPECT_THROW(add_physics(rules, {.cell_size = 1025}), Error);
}

}  // namespace
}  // namespace lockstep::test
