#include <lockstep/sim/math/text.hpp>

#include "reference.hpp"

namespace lockstep::test {
namespace {

TEST(ParseFixed, ReadsSignsFractionsAndExponents) {
    for (const char* text : {"1.5", "+1.5", "001.500", "15e-1", ".15E+1", "15.e-1", "0.0000000000015e12"}) {
        EXPECT_EQ(parse_fixed(text), 1.5_fx) << text;
    }
    EXPECT_EQ(parse_fixed("-32768"), fixed_min);
    EXPECT_EQ(parse_fixed("-0.00000762939453125"), -fixed_step);
}

TEST(ParseFixed, RefusesOtherTextAndValuesOutOfRange) {
    for (const char* text : {"",
                             "-",
                             ".",
                             "e1",
                             "1e",
                             "1e+",
                             "1e1.5",
                             "1.2.3",
                             "--1",
                             " 1",
                             "1 ",
                             "1,5",
                             "1'0",
                             "0x1",
                             "nan",
                             "inf",
                             "32768",
                             "32767.999995",
                             "-32768.00001",
                             "1e99999999999999999999999",
                             "18446744073709551617"}) {
        EXPECT_EQ(parse_fixed(text), std::nullopt) << text;
    }
}

TEST(ParseFixed, IsExactAtAnyLength) {
    EXPECT_EQ(parse_fixed("0.00000762939453124" + std::string(5000, '9')), 0_fx);
    EXPECT_EQ(parse_fixed("1" + std::string(5000, '0') + "e-5000"), 1_fx);
    EXPECT_EQ(parse_fixed("0e99999999999999999999999"), 0_fx);
    EXPECT_EQ(parse_fixed("1e-99999999999999999999999"), 0_fx);
}

TEST(ParseFixed, RoundsLikeTheReference) {
    EXPECT_TRUE(holds([](Fixed digits) {
        const std::string text = std::to_string(digits.raw()) + "e-6";
        RC_ASSERT(parse_fixed(text).value().raw() == std::llround(steps(digits) * 65536 / 1e6L));
        const Angle nearest = Angle::from_raw(std::llround(steps(digits) * 65536 / 360e6L));
        RC_ASSERT(parse_degrees(text).value() == nearest);
    }));
}

TEST(FixedText, ReadsBackAsTheSameValue) {
    EXPECT_TRUE(holds([](Fixed value) { RC_ASSERT(parse_fixed(to_string(value)).value() == value); }));
    for (int raw = 0; raw < 65536; ++raw) {
        ASSERT_EQ(parse_fixed(to_string(Fixed::from_raw(raw))), Fixed::from_raw(raw));
        ASSERT_EQ(parse_degrees(to_string(Angle::from_raw(raw))), Angle::from_raw(raw));
    }
}

TEST(FixedText, IsTheShortestDecimal) {
    for (int fraction = 1; fraction < 10000; ++fraction) {
        std::string text = "7." + std::to_string(10000 + fraction).substr(1);
        text.erase(text.find_last_not_of('0') + 1);
        ASSERT_EQ(to_string(parse_fixed(text).value()), text);
    }
    EXPECT_EQ(to_string(0_fx), "0");
    EXPECT_EQ(to_string(-fixed_step), "-0.00002");
    EXPECT_EQ(to_string(fixed_min), "-32768");
    EXPECT_EQ(to_string(fixed_max), "32767.99998");
}

TEST(AngleText, IsInDegreesWithinOneTurn) {
    EXPECT_EQ(to_string(10_deg), "10");
    EXPECT_EQ(to_string(-22.5_deg), "337.5");
    EXPECT_EQ(parse_degrees("-450"), 270_deg);
    EXPECT_EQ(parse_degrees("1e9"), std::nullopt);
    EXPECT_EQ(parse_degrees("north"), std::nullopt);
}

}  // namespace
}  // namespace lockstep::test
