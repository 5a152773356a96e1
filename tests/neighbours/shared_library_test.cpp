#include <gmock/gmock.h>

#include "module.hpp"

namespace lockstep::neighbours {
namespace {

struct Secret {
    std::int32_t code = 0;

    LOCKSTEP_FIELDS(code)
};

TEST(ASharedLibrary, HasKeysOfItsOwnThatStandForTheSameTypes) {
    ASSERT_NE(&fuel_key_of_module(), &detail::type_key<Fuel>);
    EXPECT_TRUE(fuel_key_of_module() == detail::type_key<Fuel>);
    EXPECT_FALSE(fuel_key_of_module() == detail::type_key<Refill>);
}

TEST(ASharedLibrary, SharesElementsAndEventsWithTheProgram) {
    Rules rules;
    add_module(rules);
    rules.event<Refill>("Refill");
    World world(rules, {});
    const Entity tank = world.spawn(Fuel{2});
    world.send(tank, Refill{3});
    world.settle();
    EXPECT_EQ(world.get<Fuel>(tank)->litres, 5);
}

TEST(ASharedLibrary, MayRegisterATypeThatTheProgramHasRegistered) {
    Rules rules;
    rules.element<Fuel>("Fuel");
    add_module(rules);
    EXPECT_EQ(rules.elements().size(), 2U);
}

TEST(ASharedLibrary, KeepsTheTypesOfItsUnnamedNamespaceToItself) {
    Rules rules;
    add_module(rules);
    EXPECT_FALSE(rules.elements().find<Secret>());
    rules.element<Secret>("ProgramSecret");
    EXPECT_EQ(rules.elements().find<Secret>(), rules.elements().find(Name("ProgramSecret")));
}

}  // namespace
}  // namespace lockstep::neighbours
