#include <gmock/gmock.h>

#include <lockstep/sim/fields.hpp>
#include <lockstep/sim/scene.hpp>

namespace lockstep {
namespace {

TEST(Scene, GivesEachEntityItsOwnBonesAndStatesAndTravelsAsBytes) {
    Scene scene;
    scene.add_entity({0, 1}, "door", {});
    scene.add_state("open");
    scene.add_entity({1, 1}, "tank", {});
    scene.add_bone("turret", {{0, 0, 1}});
    const auto copy = from_bytes<Scene>(to_bytes(scene));
    EXPECT_EQ(copy, scene);
    EXPECT_THAT(copy.states_of(copy.entities[0]), testing::ElementsAre(Name("open")));
    EXPECT_TRUE(copy.bones_of(copy.entities[0]).empty());
    EXPECT_EQ(copy.names.text(copy.bones_of(copy.entities[1])[0].name), "turret");
}

TEST(Scene, KeepsTheEventsOfASkippedTickWithTheirData) {
    Scene skipped;
    skipped.reset(4);
    skipped.add_event("blast", {}, {}, {{"radius", 2.5_fx}});
    Scene shown;
    shown.reset(5);
    shown.add_event("score", {}, {}, {{"points", 1'000'000}});
    shown.add_events(skipped);
    EXPECT_EQ(shown.events.at(1).tick, 4U);
    EXPECT_THAT(shown.data_of(shown.events[1]), testing::ElementsAre(SceneDatum{"radius", 2.5_fx}));
    EXPECT_EQ(shown.data_of(shown.events[0])[0].value.raw >> 16, 1'000'000);
}

}  // namespace
}  // namespace lockstep
