#include <gmock/gmock.h>

#include <lockstep/sim/world/visuals.hpp>

#include "ant_farm.hpp"

namespace lockstep::test {
namespace {

using testing::ElementsAre;

TEST(Events, ArriveInTheOrderSentAndBeforeThoseThatHandlersSend) {
    std::vector<std::int32_t> seen;
    Rules rules = ant_types();
    rules.on<Feed>([&](World& world, Entity, const Feed& feed) {
        seen.push_back(feed.food);
        if (feed.food < 10) world.send({}, Feed{feed.food * 10});
    });
    World world(rules, {});
    world.send({}, Feed{1});
    world.send({}, Feed{2});
    world.settle();
    EXPECT_THAT(seen, ElementsAre(1, 2, 10, 20));
}

TEST(Events, ReachOnlyALivingTargetThatHasTheElement) {
    int deaths = 0;
    Rules rules = ant_types();
    rules.on<Expire, Ant>([&](World& world, Entity id, Ant&, const Expire&) {
        ++deaths;
        world.destroy(id);
    });
    World world(rules, {});
    const Entity ant = world.spawn(Ant{});
    for (const Entity target : {ant, ant, world.spawn(Queen{}), Entity{}}) world.send(target, Expire{});
    world.settle();
    EXPECT_EQ(deaths, 1);
}

TEST(Events, AStepReportsThoseThatItDeliveredUntilALoad) {
    Rules rules = ant_types();
    World world(rules, {});
    const Entity ant = world.spawn(Ant{});
    world.send_after(1, ant, Expire{});
    world.step({});
    EXPECT_THAT(world.events(), testing::IsEmpty());
    world.step({});
    EXPECT_THAT(world.events(), ElementsAre(RuleEvent{"Expire", ant}));
    world.load(world.snapshot());
    EXPECT_THAT(world.events(), testing::IsEmpty());
}

TEST(Invariants, NameEachEntityThatBreaksThem) {
    Rules rules = ant_types();
    rules.invariant("no queens", [](const World& world, const Rules::Complain& complain) {
        world.each<Queen>([&](Entity id, const Queen&) { complain(id, "a queen"); });
    });
    World world(rules, {});
    EXPECT_TRUE(world.abilities().invariants);
    EXPECT_THAT(world.violations(), testing::IsEmpty());
    const Entity queen = world.spawn(Queen{});
    world.settle();
    EXPECT_THAT(world.violations(), ElementsAre(Violation{"no queens", queen, "a queen"}));
}

TEST(Invariants, OneThatThrowsIsBrokenAndTheOthersStillRun) {
    Rules rules = ant_types();
    rules.invariant("first",
                    [](const World&, const Rules::Complain&) { throw std::out_of_range("no nest"); });
    rules.invariant("odd", [](const World&, const Rules::Complain&) { throw Queen{}; });
    rules.invariant("second", [](const World&, const Rules::Complain& complain) { complain({}, "no food"); });
    EXPECT_THAT(World(rules, {}).violations(),
                ElementsAre(Violation{"first", {}, "it threw: no nest"},
                            Violation{"odd", {}, "it threw an exception of an unknown type"},
                            Violation{"second", {}, "no food"}));
}

TEST(Events, AnEndlessExchangeIsSpreadOverSteps) {
    int handled = 0;
    Rules rules = ant_types();
    rules.start([](World& world) { world.send({}, Expire{}); });
    rules.on<Expire>([&](World& world, Entity, const Expire&) {
        ++handled;
        world.send({}, Expire{});
    });
    World world(rules, {});
    EXPECT_EQ(handled, 64);
    world.step({});
    EXPECT_EQ(handled, 128);
}

TEST(Timers, FireOnTheirTickUnlessCancelled) {
    std::vector<std::pair<Tick, std::int32_t>> seen;
    Rules rules = ant_types();
    rules.on<Feed>(
        [&](World& world, Entity, const Feed& feed) { seen.emplace_back(world.tick(), feed.food); });
    World world(rules, {});
    const Entity ant = world.spawn(Ant{});
    world.send_after(5, {}, Feed{1});
    world.send_after(3, ant, Feed{2});
    world.send_after(2, {}, Feed{3});
    world.send_after(5, {}, Feed{4});
    world.cancel<Feed>(ant);
    world.settle();
    run(world, 10);
    EXPECT_THAT(seen, ElementsAre(std::pair(2U, 3), std::pair(5U, 1), std::pair(5U, 4)));
}

TEST(CosmeticEvents, LastOneTickInTheSceneAndChangeNoHash) {
    Rules quiet;
    add_visuals(quiet);
    quiet.start([look = quiet.name("ant")](World& world) { world.spawn(Pose{{1, 2, 0}}, Visual{look}); });
    Rules showy = quiet;
    showy.system("show", [](World& world) { world.show("spark", {}, {}, {{"tick", world.tick()}}); });
    World a(quiet, {});
    World b(showy, {});
    EXPECT_EQ(run(a, 3), run(b, 3));

    Scene scene;
    b.scene(scene);
    ASSERT_EQ(scene.events.size(), 1U);
    EXPECT_EQ(scene.events[0].tick, 3U);
    EXPECT_EQ(scene.names.text(scene.entities.at(0).look), "ant");
    EXPECT_EQ(scene.entities[0].pose.position.y, 2);
}

TEST(Streams, AnExtraDrawChangesTheHashButNoOtherEntitysOrStreamsNumbers) {
    const auto draw = [](bool extra, std::vector<std::uint32_t>& numbers) {
        Rules rules = ant_types();
        rules.system("draw", [&, extra](World& world) {
            const Entity a = world.spawn(Ant{});
            const Entity b = world.spawn(Ant{});
            if (extra) world.random("work", a).next();
            numbers.push_back(world.random("births", a).next());
            numbers.push_back(world.random("work", b).next());
            numbers.push_back(world.random("work", b).next());
        });
        World world(rules, {});
        return run(world, 1);
    };
    std::vector<std::uint32_t> plain;
    std::vector<std::uint32_t> disturbed;
    EXPECT_NE(draw(false, plain), draw(true, disturbed));
    EXPECT_EQ(plain, disturbed);
    EXPECT_NE(plain[1], plain[2]);
}

}  // namespace
}  // namespace lockstep::test
