#include <gmock/gmock.h>

#include "ant_farm.hpp"
#include "support/errors.hpp"

namespace lockstep::test {
namespace {

std::vector<std::int32_t> ages_in_order(const World& world) {
    std::vector<std::int32_t> ages;
    world.each<Ant>([&](const Ant& ant) { ages.push_back(ant.age); });
    return ages;
}

template <std::size_t Number>
struct Marker {};

template <std::size_t... Numbers>
Rules rules_with_markers(std::index_sequence<Numbers...> /*count*/) {
    Rules rules;
    (rules.element<Marker<Numbers>>(std::to_string(Numbers)), ...);
    return rules;
}

TEST(World, AnIdNeverRefersToTheEntityThatReusesItsIndex) {
    World world(ant_types(), {});
    const Entity first = world.spawn(Ant{1});
    world.destroy(first);
    world.destroy(first);
    world.settle();
    const Entity second = world.spawn(Ant{2});
    const Entity third = world.spawn(Ant{3});
    world.destroy(first);
    world.settle();
    EXPECT_EQ(second.index, first.index);
    EXPECT_NE(third.index, first.index);
    EXPECT_EQ(world.get<Ant>(first), nullptr);
    EXPECT_EQ(world.get<Ant>(second)->age, 2);
    EXPECT_FALSE(world.alive({}));
    EXPECT_FALSE(world.alive({900, 1}));
}

TEST(World, ChangesTakeEffectWhenTheSystemReturns) {
    Rules rules = ant_types();
    rules.start([](World& world) { world.spawn(Ant{1}); });
    rules.system("replace", [](World& world) {
        world.each<Ant>([&](Entity id, Ant& ant) {
            world.destroy(id);
            for (int i = 0; i < 100; ++i) EXPECT_FALSE(world.alive(world.spawn(Ant{ant.age + 1})));
            EXPECT_TRUE(world.alive(id));
        });
    });
    rules.system("count", [](World& world) { EXPECT_EQ(world.count<Ant>(), 100U); });
    World world(rules, {});
    world.step({});
    EXPECT_THAT(ages_in_order(world), testing::Each(2));
}

TEST(World, AddingAndRemovingKeepTheOtherElements) {
    World world(ant_types(), {});
    const Entity id = world.spawn(Ant{5});
    const Entity other = world.spawn(Ant{6});
    world.add(id, Load{true, 9}, Queen{});
    world.add(id, Load{true, 10});
    world.remove<Queen>(id);
    world.settle();
    EXPECT_EQ(world.get<Ant>(id)->age, 5);
    EXPECT_EQ(world.get<Load>(id)->grams, 10);
    EXPECT_FALSE(world.has<Queen>(id));
    EXPECT_EQ(world.get<Ant>(other)->age, 6);
}

TEST(World, IteratesTablesByElementNamesAndFillsAHoleWithTheLastRow) {
    World world(ant_types(), {});
    world.spawn(Ant{1}, Queen{});
    world.spawn(Ant{2}, Load{});
    world.destroy(world.spawn(Ant{3}));
    world.settle();
    const Entity hole = world.spawn(Ant{4});
    world.spawn(Ant{5});
    world.spawn(Ant{6});
    world.destroy(hole);
    world.settle();
    EXPECT_THAT(ages_in_order(world), testing::ElementsAre(6, 5, 2, 1));
}

TEST(World, ABlueprintSpawnsWithOverrides) {
    World world(ant_types(), {});
    Blueprint blueprint;
    const Ant ant{1, 2};
    blueprint.add(world.rules().elements().index_of<Ant>(), &ant, sizeof ant);
    const Entity plain = world.spawn(blueprint, Queen{});
    const Entity changed = world.spawn(blueprint, Ant{7});
    world.settle();
    EXPECT_EQ(world.get<Ant>(plain)->food, 2);
    EXPECT_EQ(world.get<Ant>(changed)->age, 7);
}

TEST(World, MakesServicesFromTheSetupInOrder) {
    struct Tuning {
        explicit Tuning(const World& world) : seed(world.setup().seed) {}
        std::uint64_t seed;
    };
    struct Derived {
        explicit Derived(const World& world) : twice(world.service<Tuning>().seed * 2) {}
        std::uint64_t twice;
    };
    Rules rules;
    rules.service<Tuning>();
    rules.service<Derived>();
    rules.service<Tuning>();
    EXPECT_EQ(World(rules, {.seed = 21}).service<Derived>().twice, 42U);
}

TEST(WorldDeathTest, NamesWhatWasNotRegistered) {
    World world(Rules(), {});
    EXPECT_DEATH(world.spawn(Ant{}), "Ant is not registered; call Rules::element");
    EXPECT_DEATH(world.random("luck"), "'luck' is not registered");
    EXPECT_DEATH(ant_types().element<Feed>("Ant"), "clashes");
    EXPECT_DEATH(Rules().stream("ai.aim"), "'ai.aim' cannot be part of a field's path");
}

TEST(WorldDeathTest, LimitsTheKindsOfElement) {
    // So many real types would be slow to compile.
    const std::vector<detail::TypeKey> keys(257);
    Catalog<PlainType> elements = Rules().elements();
    for (std::size_t i = 0; i < 256; ++i) elements.add(std::to_string(i), keys[i], plain_type<Ant>());
    EXPECT_DEATH(elements.add("last", keys[256], plain_type<Ant>()), "at most 256 elements");
}

TEST(World, LimitsTheEntities) {
    const Catalog<PlainType> no_elements("element");
    detail::EntityStore store(no_elements);
    for (std::uint32_t count = 0; count < 16'777'216; ++count) store.reserve();
    EXPECT_THAT(error_of([&] { store.reserve(); }), testing::HasSubstr("more than 16777216 entities"));
}

TEST(World, LimitsTheCombinationsOfElements) {
    World world(rules_with_markers(std::make_index_sequence<15>()), {});
    const auto spawn_combination = [&](std::uint32_t bits) {
        const std::uint8_t nothing = 0;
        Blueprint blueprint;
        for (std::uint32_t element = 0; element < 15; ++element) {
            if ((bits >> element & 1) != 0) blueprint.add(element, &nothing, 1);
        }
        world.spawn(blueprint);
        world.settle();
    };
    for (std::uint32_t bits = 0; bits < limits::tables; ++bits) spawn_combination(bits);
    EXPECT_THAT(error_of([&] { spawn_combination(limits::tables); }),
                testing::HasSubstr("16384 combinations"));
}

}  // namespace
}  // namespace lockstep::test
