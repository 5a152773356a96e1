#include <gmock/gmock.h>

#include <lockstep/sim/world/states.hpp>

#include "support/errors.hpp"
#include "zoo.hpp"

namespace lockstep {
namespace {

struct Rung {
    std::uint32_t loudness = 1;
    LOCKSTEP_FIELDS(loudness)
};

struct Smashed {};

/// A bell and a gate, with these wires between them.
World wired_world(const std::string& wires) {
    Rules rules = zoo::rules();
    rules.element<States>("States");
    rules.event<Rung>("Rung");
    rules.event<Smashed>("Smashed");
    rules.on<Rung, zoo::Weapon>([](World&, Entity, zoo::Weapon& weapon, const Rung& rung) {
        weapon.ammo = static_cast<std::uint8_t>(weapon.ammo + rung.loudness);
    });
    rules.on<Smashed>([](World& world, Entity id, const Smashed&) { world.destroy(id); });
    return {std::move(rules), {.content = {{"a.toml", R"([resource.thing]
States = {}
Weapon = {}
Gear.look = "old"
[resource.imp]
Link = {}
[level.one]
place = [{ resource = "thing", name = "bell", at = [5, 5] }, { resource = "thing", name = "gate" }]
wires = [)" + wires + "]"}}}};
}

void ring_bell(World& world) {
    world.send(find_tagged(world, "bell"), Rung{});
    world.step({});
}

TEST(Wires, EachActionReachesItsTarget) {
    World world = wired_world(R"({ from = "bell", on = "Rung", to = "gate", state = "open" },
        { from = "bell", on = "Rung", to = "gate", send = "Rung", with.loudness = 7 },
        { from = "bell", on = "Rung", to = "gate", set.Gear.heavy = true },
        { from = "gate", on = "Rung", clear = "open", delay = 2 },
        { from = "gate", on = "Rung", to = "bell", destroy = true, delay = 2 })");
    const Entity gate = find_tagged(world, "gate");
    ring_bell(world);
    EXPECT_TRUE(world.get<States>(gate)->has("open"));
    EXPECT_EQ(world.get<zoo::Weapon>(gate)->ammo, 7);
    EXPECT_TRUE(world.get<zoo::Gear>(gate)->heavy);
    EXPECT_EQ(world.get<zoo::Gear>(gate)->look, Name("old"));
    world.step({});
    EXPECT_TRUE(find_tagged(world, "bell"));
    world.step({});
    EXPECT_FALSE(world.get<States>(gate)->has("open"));
    EXPECT_FALSE(find_tagged(world, "bell"));
}

TEST(Wires, ADeathSpawnsASquadWhereItHappened) {
    World world = wired_world(R"({ from = "bell", on = "Smashed", spawn = "imp", count = 4, delay = 3 })");
    world.send(find_tagged(world, "bell"), Smashed{});
    for (int tick = 0; tick < 4; ++tick) world.step({});
    std::vector<Vec2> places;
    world.each<zoo::Link, Pose>([&](zoo::Link&, const Pose& pose) { places.push_back(pose.position.xy()); });
    EXPECT_THAT(places, testing::ElementsAre(Vec2{7, 5}, Vec2{5, 7}, Vec2{3, 5}, Vec2{5, 3}));
}

TEST(Wires, OnceAndDelaysAreStateThatARestoreKeeps) {
    const std::string wire = R"({ from = "bell", on = "Rung", spawn = "imp", once = true, delay = 2 })";
    World world = wired_world(wire);
    ring_bell(world);
    World copy = wired_world(wire);
    copy.load(world.snapshot());
    for (int tick = 0; tick < 6; ++tick) {
        ring_bell(world);
        ring_bell(copy);
    }
    EXPECT_EQ(copy.count<zoo::Link>(), 1U);
    EXPECT_EQ(copy.hash(), world.hash());
}

TEST(Wires, ALoopThatGrowsIsAnError) {
    World world = wired_world(
        R"({ from = "bell", on = "Rung", send = "Rung" }, { from = "bell", on = "Rung", send = "Rung" })");
    EXPECT_THAT(test::error_of([&] { ring_bell(world); }), testing::HasSubstr("loop through 'bell'"));
}

TEST(Wires, AMistakeHasItsPlaceAndASuggestion) {
    for (const auto& [wire, hint] : std::map<std::string, std::string>{
             {R"(from = "bel", on = "Rung", destroy = true)", "'bell'"},
             {R"(from = "bell", on = "Rang", destroy = true)", "'Rung'"},
             {R"(from = "bell", on = "Rung", spawn = "im")", "'imp'"},
             {R"(from = "bell", on = "Rung", set.Gear.hevy = true)", "'heavy'"},
             {R"(from = "bell", on = "Rung", state = "a", clear = "b")", "each action a wire"},
             {R"(from = "bell", on = "Rung", state = "a", count = 2)", "only with 'spawn'"},
             {R"(from = "bell", on = "Rung", state = "a", delay = 0.5)", "whole number"},
             {R"(from = "bell", on = "Rung", state = "a", delay = 32768)", "from 0 to 32767"},
             {R"(from = "bell", on = "Rung", spawn = "imp", count = 1001)", "from 1 to 1000"},
             {R"(from = "bell", on = "Rung", spawn = "imp", radius = 40000)", "from 0 to 1000"},
             {R"(from = "bell", on = "Rung")", "does nothing"}}) {
        const std::string table = "{ " + wire + " }";
        EXPECT_THAT(test::error_of([&] { wired_world(table); }),
                    testing::AllOf(testing::HasSubstr("a.toml:9:"), testing::HasSubstr(hint)));
    }
}

TEST(Wires, SixtyFourFromOneEntityMayFireOnce) {
    const std::string wire = R"({ from = "bell", on = "Rung", spawn = "imp", once = true },)";
    std::string wires;
    for (std::uint32_t count = 0; count < limits::once_wires; ++count) wires += wire;
    World world = wired_world(wires);
    ring_bell(world);
    ring_bell(world);
    EXPECT_EQ(world.count<zoo::Link>(), 64U);
    EXPECT_THAT(test::error_of([&] { wired_world(wires + wire); }), testing::HasSubstr("at most 64 wires"));
}

TEST(WireStates, OneThatIsASlipFromAnotherIsAnError) {
    const auto error_with = [](const std::string& state) {
        return test::error_of([&] {
            wired_world(
                "{ from = 'bell', on = 'Rung', state = 'open' }, { from = 'gate', on = 'Rung', state = "
                "'open' }, "
                "{ from = 'gate', on = 'Smashed', clear = '" +
                state + "' }");
        });
    };
    EXPECT_THAT(error_with("opne"), testing::HasSubstr("no state 'opne'; did you mean 'open'"));
    EXPECT_EQ(error_with("shut"), "no error");
}

}  // namespace
}  // namespace lockstep
