#include <set>

#include <gmock/gmock.h>

#include <lockstep/present/input/latch.hpp>

#include "support/errors.hpp"

#ifdef LOCKSTEP_WITH_SFML
#include <lockstep/devices/devices.hpp>
#include <lockstep/present/sfml/versions.hpp>
#endif

namespace lockstep::present {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

struct Input : testing::Test {
    std::vector<Control> controls{{"x", ControlKind::axis, -100, 100},
                                  {"y", ControlKind::axis, -100, 100},
                                  {"aim", ControlKind::dial, 0, 359},
                                  {"fire"}};
    InputLatch latch{controls, default_bindings(controls, 1, 1)};

    std::vector<std::int32_t> take(std::uint32_t player = 0) {
        std::vector<std::int32_t> values(controls.size());
        latch.take(player, values);
        return values;
    }
    void tap(const std::string& source) {
        latch.set(source, 1);
        latch.set(source, 0);
    }
    std::string error_in(const std::string& text) {
        return test::error_of([&] { read_bindings(text, "keys.toml", controls, latch.bindings()); });
    }
};

TEST_F(Input, ATapOfAnAxisKeyLastsOneTick) {
    tap("a");
    EXPECT_THAT(take(), ElementsAre(-100, 0, 0, 0));
    EXPECT_THAT(take(), ElementsAre(0, 0, 0, 0));
}

TEST_F(Input, TwoTapsInOneTickAreTwoPresses) {
    tap("space");
    tap("space");
    for (const int expected : {1, 0, 1, 0, 0}) EXPECT_EQ(take()[3], expected);
}

TEST_F(Input, AHeldKeyThatRepeatsStaysDown) {
    for (int tick = 0; tick < 3; ++tick) {
        latch.set("space", 1);
        EXPECT_EQ(take()[3], 1);
    }
}

TEST_F(Input, SticksAreAnalogueWithADeadZoneAndLetGoWhenUnplugged) {
    latch.set("pad1.left_stick_right", 0.1F);
    latch.set("pad1.left_stick_down", 0.6F);
    EXPECT_THAT(take(), ElementsAre(0, -50, 0, 0));
    latch.plug(0, false);
    EXPECT_THAT(take(), ElementsAre(0, 0, 0, 0));
}

TEST_F(Input, ADialFollowsTheMouseOrTheStickWhicheverMovedLast) {
    const View left_half{.area = {.size = {0.5F, 1}}};
    latch.move_mouse({0.25F, 0.1F});
    latch.aim(0, left_half, glm::vec3(0));
    EXPECT_EQ(take()[2], 90);
    latch.set("pad1.right_stick_down", 1);
    EXPECT_EQ(take()[2], 270);
    latch.set("pad1.right_stick_down", 0);
    EXPECT_EQ(take()[2], 270);
    latch.move_mouse({0.1F, 0.5F});
    latch.aim(0, left_half, glm::vec3(0));
    EXPECT_EQ(take()[2], 180);
}

TEST_F(Input, DefaultsGiveNoSourceTwoJobsAndCanAllBeNamedInAFile) {
    for (int extra = 0; extra < 30; ++extra)
        controls.push_back({"extra", static_cast<ControlKind>(extra % 3)});
    for (std::uint32_t players = 1; players <= most_local_players; ++players) {
        for (std::uint32_t pads = 0; pads <= most_gamepads; ++pads) {
            std::set<std::string> unused(pressable_sources().begin(), pressable_sources().end());
            for (const PlayerBindings& player : default_bindings(controls, players, pads)) {
                EXPECT_FALSE(player[4].more.empty());
                for (const Binding& binding : player)
                    for (const Sources& side : {binding.less, binding.more})
                        for (const std::string& source : side) EXPECT_EQ(unused.erase(source), 1U) << source;
            }
        }
    }
}

TEST_F(Input, TooFewGamepadsSplitTheKeyboardAndLeaveTheRestWaiting) {
    latch = InputLatch(controls, default_bindings(controls, 3, 0));
    tap("up");
    EXPECT_THAT(take(0), ElementsAre(0, 0, 0, 0));
    EXPECT_THAT(take(1), ElementsAre(0, 100, 90, 0));
    EXPECT_FALSE(latch.has_device(2));
    latch.plug(0, true);
    EXPECT_TRUE(latch.has_device(2));
}

TEST_F(Input, AFileChangesOnlyTheControlsThatItNames) {
    const Bindings bindings = read_bindings("[[player]]\nfire = 'f'\naim = { less = 'j', more = ['l'] }",
                                            "keys.toml", controls, default_bindings(controls, 1, 0));
    EXPECT_THAT(describe_bindings(controls, bindings[0]),
                ElementsAre("x: a / d, left / right", "y: s / w, down / up", "aim: j / l", "fire: f"));
}

TEST_F(Input, MistakesInAFileNameTheirPlace) {
    EXPECT_THAT(error_in("[[player]]\nfire = 'spcae'"),
                testing::AllOf(HasSubstr("keys.toml:2:8"), HasSubstr("space")));
    EXPECT_THAT(error_in("[[player]]\nfier = 'f'"),
                testing::AllOf(HasSubstr("keys.toml:2:"), HasSubstr("fire")));
    EXPECT_THAT(error_in("[[player]]\nx = 'f'"), HasSubstr("x is an axis"));
    EXPECT_THAT(error_in("[player]"), HasSubstr("[[player]]"));
    EXPECT_THAT(error_in("fire ="), HasSubstr("keys.toml:1:"));
}

#ifdef LOCKSTEP_WITH_SFML
TEST_F(Input, EventsReachTheLatchAndLosingFocusReleasesEverything) {
    if (count_gamepads() > 0) GTEST_SKIP() << "a real gamepad is plugged in";
    Devices devices(latch);
    const auto send = [&](const WindowEvent& event) { devices.handle(event, {100, 100}); };
    using Kind = WindowEvent::Kind;
    send({.kind = Kind::key, .on = true, .key = {Key::D}});
    send({.kind = Kind::joystick_plug, .on = true, .joystick = 5});
    send({.kind = Kind::joystick_axis, .code = 1, .amount = -100, .joystick = 5});
    send({.kind = Kind::joystick_button, .on = true, .joystick = 5});
    EXPECT_THAT(take(), ElementsAre(100, 100, 0, 1));
    send({.kind = Kind::focus});
    send({.kind = Kind::joystick_button, .on = true, .joystick = 5});
    EXPECT_THAT(take(), ElementsAre(0, 0, 0, 0));
}
#endif

}  // namespace
}  // namespace lockstep::present
