#include <gmock/gmock.h>

#include <lockstep/sim/base/limits.hpp>
#include <lockstep/sim/input.hpp>

#include "support/errors.hpp"

namespace lockstep {
namespace {

using test::error_of;
using testing::ElementsAre;
using testing::HasSubstr;

enum class Gear { low, middle, high };
LOCKSTEP_ENUM(Gear, low, middle, high)

struct CarPad {
    Axis<2, 9> throttle;
    std::int8_t steer = 0;
    Angle look;
    Gear gear = Gear::low;
    bool horn = false;
    LOCKSTEP_FIELDS(throttle, steer, look, gear, horn)
};

TEST(Pad, DeclaresAControlForEachField) {
    EXPECT_THAT(controls_of<CarPad>(), ElementsAre(Control{"throttle", ControlKind::axis, 2, 9},
                                                   Control{"steer", ControlKind::axis, -128, 127},
                                                   Control{"look", ControlKind::dial, 0, 65535},
                                                   Control{"gear", ControlKind::axis, 0, 2},
                                                   Control{"horn", ControlKind::button, 0, 1}));
}

TEST(TickInput, StartsAtRestAndHoldsEachPlayersPad) {
    TickInput input(2, controls_of<CarPad>());
    input.set(1, CarPad{100, -3, 180_deg, Gear::high, true});
    EXPECT_THAT(input.values(0), ElementsAre(2, 0, 0, 0, 0));
    EXPECT_THAT(input.values(1), ElementsAre(9, -3, 32768, 2, 1));
    EXPECT_EQ(input.get<CarPad>(1).look, 180_deg);
    EXPECT_EQ(input.get<CarPad>(1).throttle * 0.5_fx, 4.5_fx);
}

TEST(TickInput, KeepsPresenceForEverySlot) {
    TickInput input(limits::players, {});
    input.set_present(63, false);
    EXPECT_TRUE(input.present(31));
    EXPECT_FALSE(input.present(63));
}

TEST(TickInput, OrdersCommandsByPlayerWhateverOrderTheyArriveIn) {
    TickInput early(2, {});
    TickInput late(2, {});
    early.add_command(0, Bytes{1});
    early.add_command(1, Bytes{2, 3});
    late.add_command(1, Bytes{2, 3});
    late.add_command(0, Bytes{1});
    EXPECT_EQ(early, late);
    EXPECT_EQ(late.command(1).player, 1U);
    EXPECT_THAT(late.command(1).bytes, ElementsAre(2, 3));
}

TEST(TickInput, EnforcesItsLimitsAndRanges) {
    const std::vector<Control> controls = controls_of<CarPad>();
    TickInput input(1, controls);
    EXPECT_THAT(error_of([&] { input.add_command(0, Bytes(4097)); }), HasSubstr("the limit is 4096"));
    for (std::uint32_t i = 0; i < limits::commands; ++i) input.add_command(0, {});
    EXPECT_THAT(error_of([&] { input.add_command(0, {}); }), HasSubstr("more than 64 commands"));
    input.values(0)[3] = 3;
    EXPECT_THAT(error_of([&] { input.check(1, controls); }),
                HasSubstr("player 0's gear is 3, outside 0 to 2"));
}

TEST(Controls, NeedNamesThatCanHeadACsvColumn) {
    const auto error_for = [](const std::vector<Control>& controls) {
        return error_of([&] { check_controls(controls); });
    };
    EXPECT_THAT(error_for({{"Tick"}}), HasSubstr("reserved"));
    EXPECT_THAT(error_for({{"fire"}, {"FIRE"}}), HasSubstr("already used"));
    EXPECT_THAT(error_for({{"=a,b"}}), HasSubstr("letters, digits"));
    EXPECT_THAT(error_for(std::vector<Control>(65)), HasSubstr("the limit is 64"));
}

}  // namespace
}  // namespace lockstep
