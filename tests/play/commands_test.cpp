#include <gmock/gmock.h>

#include <lockstep/present/input/latch.hpp>
#include <lockstep/present/looks.hpp>
#include <lockstep/present/stage.hpp>

namespace lockstep::present {
namespace {

/// Two players side by side, whose commander notes each press and answers with `reply`.
struct Commands : testing::Test {
    Commands() {
        scene.add_entity(crate, "crate", {{100, 0, 0}});
        stage.jump(scene);
        stage.set_blend(1);
        seat({}, 0);
    }

    void seat(const std::vector<Control>& controls, std::uint32_t gamepads) {
        latch = InputLatch(controls, default_bindings(controls, 2, gamepads));
        latch.set_commander([this](const Press& press, const Scene& latest) {
            EXPECT_EQ(latest, scene);
            presses.push_back(press);
            return reply;
        });
    }
    void tap_at(const std::string& source, glm::vec2 mouse) {
        latch.move_mouse(mouse);
        latch.set(source, 1);
        latch.set(source, 0);
    }
    /// The players have slots 4 and 5.
    std::vector<Bytes> take(std::uint32_t player) {
        latch.locate_presses(views, stage);
        return latch.take_commands(player, player + 4, scene);
    }
    std::vector<std::string> sources_of(std::uint32_t player) {
        presses.clear();
        take(player);
        std::vector<std::string> sources;
        sources.reserve(presses.size());
        for (const Press& press : presses) sources.push_back(press.source);
        return sources;
    }

    Entity crate{.index = 3, .generation = 1};
    Scene scene;
    Stage stage{std::make_shared<Looks>()};
    std::vector<View> views{{{{0, 0}, {0.5F, 1}}, {.top_down = true}},
                            {{{0.5F, 0}, {0.5F, 1}}, {.target = {100, 0, 0}, .top_down = true}}};
    InputLatch latch{{}, {}};
    std::vector<Press> presses;
    std::vector<Bytes> reply;
};

TEST_F(Commands, APressTellsWhatWasUnderThePointerAtThatMoment) {
    tap_at("mouse_left", {0.75F, 0.5F});
    tap_at("q", {0.75F, 0.25F});
    take(1);
    ASSERT_EQ(presses.size(), 2U);
    EXPECT_EQ(presses[0].player, 5U);
    EXPECT_EQ(presses[0].source, "mouse_left");
    EXPECT_EQ(presses[0].entity, crate);
    EXPECT_EQ(presses[1].entity, Entity{});
    EXPECT_LT(distance(presses[1].ground, Vec2{100, 6}), 0.01_fx);
}

TEST_F(Commands, WithNoBindingsAPressGoesToTheViewUnderThePointer) {
    tap_at("mouse_left", {0.25F, 0.5F});
    tap_at("q", {0.75F, 0.5F});
    tap_at("mouse_right", {0.25F, 1.5F});
    for (const char* other : {"p", ""}) tap_at(other, {0.25F, 0.5F});
    EXPECT_THAT(sources_of(0), testing::ElementsAre("mouse_left"));
    EXPECT_THAT(sources_of(1), testing::ElementsAre("q"));
}

TEST_F(Commands, APressGoesToWhoeverHasItsKeyOrDevice) {
    seat({{"fire"}}, 0);
    for (const char* source : {"enter", "q", "mouse_right"}) tap_at(source, {0.25F, 0.5F});
    EXPECT_THAT(sources_of(0), testing::ElementsAre("q", "mouse_right"));
    EXPECT_THAT(sources_of(1), testing::ElementsAre("enter"));

    seat({{"fire"}}, 1);
    tap_at("pad1.y", {0.1F, 0.1F});
    ASSERT_THAT(sources_of(1), testing::ElementsAre("pad1.y"));
    EXPECT_EQ(presses[0].entity, crate);
}

TEST_F(Commands, WhatDoesNotFitATickWaitsInOrder) {
    for (std::uint8_t number = 0; number <= limits::commands; ++number) reply.push_back({number});
    reply.emplace_back(limits::command_bytes);
    tap_at("q", {0.25F, 0.5F});
    EXPECT_EQ(take(0), std::vector(reply.begin(), reply.begin() + limits::commands));
    latch.release_all();
    EXPECT_THAT(take(0), testing::ElementsAre(reply[limits::commands]));
    EXPECT_THAT(take(0), testing::ElementsAre(reply.back()));
    EXPECT_THAT(take(0), testing::IsEmpty());
}

}  // namespace
}  // namespace lockstep::present
