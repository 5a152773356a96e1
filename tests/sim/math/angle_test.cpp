#include <lockstep/sim/math/angle.hpp>

#include "reference.hpp"

namespace lockstep::test {
namespace {

long double atan2_steps_off(Fixed y, Fixed x) {
    const long double exact = std::atan2(steps(y), steps(x)) / radians_per_step;
    return std::abs(std::remainder(atan2(y, x).raw() - exact, 65536.0L));
}

TEST(Angle, ArithmeticWrapsRound) {
    EXPECT_EQ((90_deg).raw(), 16384);
    EXPECT_EQ(270_deg + 180_deg, 90_deg);
    EXPECT_EQ(0_deg - 90_deg, 270_deg);
    EXPECT_EQ(-3 * 90_deg, 90_deg);
    EXPECT_EQ(90_deg * -0.5_fx, 315_deg);
    EXPECT_EQ(270_deg / 3, 90_deg);
    EXPECT_EQ(Angle::from_degrees(-450), 270_deg);
    EXPECT_EQ((22.5_deg).degrees(), 22.5_fx);
}

TEST(Angle, TurnsTheShortWay) {
    EXPECT_EQ(shortest_turn(315_deg, 45_deg), 16384);
    EXPECT_EQ(shortest_turn(45_deg, 315_deg), -16384);
    EXPECT_EQ(turn_toward(0_deg, 180_deg, 45_deg), 315_deg);
    EXPECT_EQ(lerp(315_deg, 45_deg, 0.5_fx), 0_deg);
    EXPECT_TRUE(holds([](Angle from, Angle to, Angle step) {
        const int left = std::max(0, std::abs(shortest_turn(from, to)) - step.raw());
        RC_ASSERT(angle_between(turn_toward(from, to, step), to).raw() == left);
    }));
}

TEST(Trigonometry, EveryAngleIsWithinOneStepAndSymmetric) {
    for (int raw = 0; raw < 65536; ++raw) {
        const Angle angle = Angle::from_raw(raw);
        ASSERT_LT(steps_off(sin(angle), std::sin(raw * radians_per_step) * 65536), 0.6L) << raw;
        ASSERT_LT(steps_off(cos(angle), std::cos(raw * radians_per_step) * 65536), 0.6L) << raw;
        ASSERT_EQ(sin(-angle), -sin(angle));
        ASSERT_EQ(atan2(sin(angle), cos(angle)), angle);
    }
}

TEST(Trigonometry, IsExactOnTheAxes) {
    EXPECT_EQ(sin(0_deg), 0);
    EXPECT_EQ(sin(90_deg), 1);
    EXPECT_EQ(cos(180_deg), -1);
    EXPECT_EQ(cos(270_deg), 0);
    EXPECT_EQ(atan2(0, 0), 0_deg);
    EXPECT_EQ(atan2(0, fixed_max), 0_deg);
    EXPECT_EQ(atan2(fixed_step, 0), 90_deg);
    EXPECT_EQ(atan2(0, fixed_min), 180_deg);
    EXPECT_EQ(atan2(fixed_min, fixed_min), 225_deg);
    EXPECT_EQ(atan2(fixed_min, 0), 270_deg);
}

TEST(Trigonometry, Atan2IsWithinOneStepAtEveryScale) {
    EXPECT_TRUE(holds([](Fixed y, Fixed x) { RC_ASSERT(atan2_steps_off(y, x) < 0.6L); }, 20000));
}

TEST(Trigonometry, ResultsArePinned) {
    std::uint64_t digest = 0;
    for (int raw = 0; raw < 65536; ++raw) {
        digest = digest * 1000003 + static_cast<std::uint32_t>(sin(Angle::from_raw(raw)).raw());
        digest = digest * 1000003 + atan2(Fixed::from_raw(raw * 7 - 200'000), -1.1_fx).raw();
    }
    EXPECT_EQ(digest, 13902561899178577196U);
}

}  // namespace
}  // namespace lockstep::test
