#include <gmock/gmock.h>

#include <lockstep/sim/world/attachment.hpp>
#include <lockstep/sim/world/bones.hpp>
#include <lockstep/sim/world/cadence.hpp>
#include <lockstep/sim/world/controller.hpp>
#include <lockstep/sim/world/outcome.hpp>
#include <lockstep/sim/world/range.hpp>
#include <lockstep/sim/world/states.hpp>
#include <lockstep/sim/world/visuals.hpp>

#include "ant_farm.hpp"
#include "support/errors.hpp"

namespace lockstep::test {
namespace {

Rules visible_ants() {
    Rules rules = ant_types();
    add_visuals(rules);
    return rules;
}

Scene scene_of(const World& world) {
    Scene scene;
    world.scene(scene);
    return scene;
}

TEST(States, ReachTheSceneWithBonesAndTeleports) {
    Rules rules = visible_ants();
    States states;
    for (const Label state : {Label("open"), Label("hit"), Label("hit")}) states.set(rules.name(state));
    states.set("open", false);
    World world(rules, {});
    const Entity id = world.spawn(Pose{}, Visual{}, states, Bones{{Bone{"leaf", {{1, 0, 0}}}}});
    world.settle();
    teleport(world, id, {{9, 0, 0}});

    const Scene scene = scene_of(world);
    EXPECT_THAT(scene.states, testing::ElementsAre(Name("hit")));
    EXPECT_EQ(scene.names.text("hit"), "hit");
    EXPECT_THAT(scene.bones, testing::ElementsAre(SceneBone{"leaf", {{1, 0, 0}}}));
    EXPECT_EQ(scene.entities.at(0).teleports, 1);
}

TEST(States, AreLimitedToSix) {
    States states;
    for (std::uint32_t id = 1; id <= 6; ++id) states.set(Name::from_id(id));
    EXPECT_THAT(error_of([&] { states.set("more"); }), testing::HasSubstr("more than 6"));
}

TEST(Attachments, PoseCarriersBeforeRidersWhateverTheirOrder) {
    Rules rules;
    add_attachments(rules);
    World world(rules, {});
    const Entity hat = world.spawn(Pose{}, Visual{});
    const Entity gunner = world.spawn(Pose{}, Visual{});
    const Entity tank =
        world.spawn(Pose{}, Visual{}, Bones{{Bone{"turret", {{0, 0, 1}, Quat::from_heading(180_deg)}}}});
    world.add(hat, Attachment{.carrier = gunner, .offset = {{0, 0, 2}}});
    world.add(gunner, Attachment{.carrier = tank, .bone = "turret", .offset = {{1, 0, 0}}});
    world.settle();
    teleport(world, tank, {{10, 0, 0}});
    run(world, 1);
    EXPECT_EQ(world.get<Pose>(hat)->position, (Vec3{9, 0, 3}));
    EXPECT_EQ(world.get<Visual>(hat)->teleports, 1U);

    world.destroy(tank);
    run(world, 1);
    EXPECT_FALSE(world.has<Attachment>(gunner));
    EXPECT_EQ(world.get<Pose>(hat)->position, (Vec3{9, 0, 3}));
}

TEST(Attachments, ARingComesApart) {
    Rules rules;
    add_attachments(rules);
    World world(rules, {});
    const Entity a = world.spawn(Pose{});
    world.add(a, Attachment{.carrier = world.spawn(Pose{}, Attachment{.carrier = a})});
    run(world, 1);
    EXPECT_EQ(world.count<Attachment>(), 0U);
}

TEST(Attachments, AChainComesApartPastSixteenCarriers) {
    Rules rules;
    add_attachments(rules);
    World world(rules, {});
    Entity top = world.spawn(Pose{});
    for (int rider = 0; rider < 17; ++rider) top = world.spawn(Pose{}, Attachment{.carrier = top});
    run(world, 1);
    EXPECT_EQ(world.count<Attachment>(), 16U);
    EXPECT_FALSE(world.has<Attachment>(top));
}

TEST(Cadence, SpreadsTheLoadAndCoversTheSameGroundWhileItsPeriodChanges) {
    std::vector<int> turns;
    Rules rules = visible_ants();
    rules.system("age", [&](World& world) {
        advance_cadences(world, [&](Entity, const Pose&) {
            return world.tick() < 20 ? 4U : world.tick() < 40 ? 7U : 1U;
        });
        turns.push_back(0);
        world.each<const Cadence, Ant>([&](const Cadence& cadence, Ant& ant) {
            ant.age += static_cast<std::int32_t>(cadence.ticks());
            turns.back() += cadence.ticks() != 0;
        });
    });
    World world(rules, {});
    for (int i = 0; i < 100; ++i) world.spawn(Pose{}, Visual{}, Cadence{}, Ant{});
    run(world, 15);
    EXPECT_THAT(std::span(turns).subspan(1), testing::Each(25));
    EXPECT_EQ(scene_of(world).entities.at(3).period, 4);
    run(world, 45);
    world.each<Ant>([](const Ant& ant) { EXPECT_EQ(ant.age, 60); });
}

TEST(RangeEvents, ReachWhatIsWithinTheRadiusEdgeIncluded) {
    Rules rules = visible_ants();
    rules.on<Feed, Ant>([](World&, Entity, Ant& ant, const Feed& feed) { ant.food += feed.food; });
    World world(rules, {});
    const Entity edge = world.spawn(Pose{{3, 4, 0}}, Ant{});
    const Entity beyond = world.spawn(Pose{{3, 4.001_fx, 0}}, Ant{});
    world.settle();
    send_in_range<Ant>(world, {}, 5, Feed{1});
    world.settle();
    EXPECT_EQ(world.get<Ant>(edge)->food, 1);
    EXPECT_EQ(world.get<Ant>(beyond)->food, 0);
}

TEST(Controllers, AreHandedOverAndBack) {
    Rules rules;
    rules.element<Controller>("Controller");
    World world(rules, {});
    const Entity soldier = world.spawn(Controller{Driver::player, 3});
    const Entity rival = world.spawn(Controller{Driver::ai});
    const Entity tank = world.spawn(Controller{});
    world.settle();
    ASSERT_TRUE(hand_over(world, soldier, tank));
    EXPECT_EQ(world.get<Controller>(tank)->player, 3U);
    EXPECT_EQ(world.get<Controller>(soldier)->driver, Driver::none);
    EXPECT_FALSE(hand_over(world, rival, tank));
    EXPECT_FALSE(hand_over(world, rival, soldier));

    world.get<Controller>(tank)->driver = Driver::ai;
    EXPECT_EQ(hand_back(world, tank), soldier);
    EXPECT_EQ(world.get<Controller>(soldier)->driver, Driver::ai);
    EXPECT_TRUE(hand_over(world, rival, tank));
}

TEST(Outcome, IsDecidedOnce) {
    Rules rules;
    add_outcome(rules);
    rules.system("judge", [](World& world) {
        if (world.tick() >= 2) decide(world, world.tick() == 2 ? "won" : "lost");
    });
    World world(rules, {});
    run(world, 5);
    EXPECT_EQ(world.global<Outcome>().tick, 2U);
    EXPECT_EQ(scene_of(world).hud.at(0).text, "won");
}

TEST(Outcome, IsAmongTheEventsOfItsGameWhichAreListedOnceEach) {
    struct NoPad {};
    Rules rules;
    add_outcome(rules);
    rules.cosmetic_event("zap");
    rules.cosmetic_event("Hit");
    rules.event<Pose>("Hit");
    const Game game = make_game<NoPad>({.name = "game", .events = {"zap", "flare"}}, rules);
    EXPECT_EQ(game.info.events, (std::vector<std::string>{"zap", "flare", "Hit", "outcome"}));
    EXPECT_TRUE(game.info.controls.empty());
}

}  // namespace
}  // namespace lockstep::test
