#include <type_traits>

#include <lockstep/sim/math/wide.hpp>
#include <lockstep/sim/random/random.hpp>

#include "reference.hpp"

namespace lockstep::test {
namespace {

static_assert(sizeof(Fixed) == 4 && std::is_trivially_copyable_v<Fixed> && Fixed().raw() == 0);
static_assert(std::is_convertible_v<int, Fixed> && std::is_convertible_v<std::uint64_t, Fixed>);
static_assert(!std::is_constructible_v<Fixed, float> && !std::is_constructible_v<Fixed, double>);
static_assert(!std::is_constructible_v<Fixed, bool> && !std::is_constructible_v<Fixed, char>);

template <const char* Text>
concept CompilesAsFixed = requires { typename std::integral_constant<int, operator""_fx(Text).raw()>; };
constexpr char largest_literal[] = "32767.99999";
constexpr char rounds_up_too_far[] = "32767.999995";
constexpr char hexadecimal_literal[] = "0x10";
static_assert(CompilesAsFixed<largest_literal>);
static_assert(!CompilesAsFixed<rounds_up_too_far> && !CompilesAsFixed<hexadecimal_literal>);

bool arithmetic_is_exact(Fixed a, Fixed b) {
    const long double x = steps(a);
    const long double y = steps(b);
    return rounds_to(x + y, [&] { return a + b; }) && rounds_to(x - y, [&] { return a - b; }) &&
           rounds_to(x * y / 65536, [&] { return a * b; }) && rounds_to(x * y, [&] { return a * b.raw(); }) &&
           rounds_to(std::abs(x), [&] { return abs(a); }) && (a < b) == (x < y) &&
           (b == 0 || (rounds_to(x * 65536 / y, [&] { return a / b; }) &&
                       rounds_to(x / y, [&] { return a / b.raw(); }) &&
                       rounds_to(std::fmod(x, y), [&] { return a % b; })));
}

TEST(Fixed, LiteralsRoundCorrectlyFromAnyNumberOfDigits) {
    EXPECT_EQ((1.5_fx).raw(), 98304);
    EXPECT_EQ((0.1_fx).raw(), 6554);
    EXPECT_EQ(1'000_fx, 1e3_fx);
    EXPECT_EQ(0.00000762939453125_fx, fixed_step);
    EXPECT_EQ(0.00000762939453124999999999999999999999999999_fx, 0);
}

TEST(Fixed, ArithmeticMatchesTheReference) {
    EXPECT_TRUE(holds([](Fixed a, Fixed b) { RC_ASSERT(arithmetic_is_exact(a, b)); }, 20000));
}

TEST(Fixed, ArithmeticMatchesTheReferenceAtEdgesAndTies) {
    const Fixed edges[] = {0,         1,          -1,         2,           -2,
                           0.5_fx,    -0.5_fx,    fixed_step, -fixed_step, 3 * fixed_step,
                           fixed_max, -fixed_max, fixed_min};
    for (const Fixed a : edges) {
        for (const Fixed b : edges) EXPECT_TRUE(arithmetic_is_exact(a, b)) << a.raw() << ", " << b.raw();
    }
}

TEST(Fixed, CompoundAssignmentUpdatesTheValue) {
    Fixed value = 1;
    EXPECT_EQ(value += 2, 3);
    EXPECT_EQ(value -= 0.5_fx, 2.5_fx);
    EXPECT_EQ(value *= 4, 10);
    EXPECT_EQ(value %= 6, 4);
    EXPECT_EQ(value /= 131072, 2 * fixed_step);
}

TEST(Fixed, ConvertsToIntegersLikeTheReference) {
    EXPECT_TRUE(holds([](Fixed a) {
        RC_ASSERT(floor_to_int(a) == std::floor(steps(a) / 65536));
        RC_ASSERT(ceil_to_int(a) == std::ceil(steps(a) / 65536));
        RC_ASSERT(round_to_int(a) == std::round(steps(a) / 65536));
    }));
    EXPECT_EQ(round_to_int(-2.5_fx), -3);
    EXPECT_EQ(ceil_to_int(fixed_max), 32768);
}

TEST(Fixed, MulDivAndLerpRoundOnceAndNeverOverflowOnTheWay) {
    EXPECT_TRUE(holds([](Fixed a, Fixed b, Fixed c) {
        const long double offset = std::round((steps(b) - steps(a)) * steps(c) / 65536);
        RC_ASSERT(rounds_to(steps(a) + offset, [&] { return lerp(a, b, c); }));
        RC_ASSERT(c == 0 || rounds_to(steps(a) * steps(b) / steps(c), [&] { return mul_div(a, b, c); }));
    }));
    EXPECT_EQ(lerp(fixed_min, fixed_max, 1), fixed_max);
    EXPECT_EQ(mul_div(10, 300'000, 1'000'000), 3);
}

#ifndef LOCKSTEP_CHECKED
TEST(Fixed, MisuseHasDefinedResults) {
    EXPECT_EQ(fixed_max + fixed_step, fixed_min);
    EXPECT_EQ(Fixed(65537), 1);
    EXPECT_EQ(1_fx / 0, fixed_max);
    EXPECT_EQ(-1_fx / 0_fx, -fixed_max);
    EXPECT_EQ(0_fx / 0_fx, 0);
    EXPECT_EQ(3_fx % 0, 3);
    EXPECT_EQ(sqrt(-1_fx), 0);
    EXPECT_EQ(sqrt(Wide(-1)), 0);
}
#endif

TEST(Sqrt, IsCorrectlyRounded) {
    EXPECT_TRUE(holds(
        [](Fixed a) {
            const Fixed value = Fixed::from_raw(a.raw() & fixed_max.raw());
            RC_ASSERT(sqrt(value).raw() == std::llround(std::sqrt(steps(value) * 65536)));
            RC_ASSERT(sqrt(Wide(value)) == sqrt(value));
        },
        20000));
    EXPECT_EQ(sqrt(0_fx), 0);
}

TEST(Sqrt, RoundsRightlyOnBothSidesOfAHalf) {
    Random random(property_seed(), "roots");
    for (int i = 0; i < 200'000; ++i) {
        const std::uint64_t root = (random.next() >> (i % 4 * 8)) | 1U;
        ASSERT_EQ(detail::rounded_root(root * root + root), root);
        ASSERT_EQ(detail::rounded_root(root * root + root + 1), root + 1);
    }
    EXPECT_EQ(detail::rounded_root(~std::uint64_t{0}), std::uint64_t{1} << 32);
}

TEST(Wide, HoldsProductsExactlyAndComparesWithFixed) {
    EXPECT_EQ(square(30000), 900'000'000);
    EXPECT_EQ(square(fixed_step).raw(), 1);
    EXPECT_GT(square(1.5_fx), 2.2_fx);
    EXPECT_EQ(to_fixed(-square(1.5_fx)), -2.25_fx);
    EXPECT_EQ(quotient(square(30000), -30000), -30000);
    EXPECT_EQ(sqrt(square(30000)), 30000);
    EXPECT_EQ(sqrt(square(fixed_min)), fixed_max);
}

TEST(PropertyCheck, ReportsAFalsePropertyWithItsSeed) {
    const testing::AssertionResult result = holds([](Fixed a) { RC_ASSERT(a < 100); });
    EXPECT_FALSE(result);
    EXPECT_NE(std::string(result.message()).find("LOCKSTEP_TEST_SEED="), std::string::npos);
}

TEST(Fixed, FromFloatGivesTheNearestNumberInRange) {
    EXPECT_TRUE(holds([](Fixed a) { RC_ASSERT(Fixed::from_float(a.raw() / 65536.0) == a); }));
    EXPECT_EQ(Fixed::from_float(0.1F), 0.1_fx);
    EXPECT_EQ(Fixed::from_float(-0.5 / 65536), -fixed_step);
    EXPECT_EQ(Fixed::from_float(std::nextafter(0.5, 0.0) / 65536), 0);
    EXPECT_EQ(Fixed::from_float(32767.999999), fixed_max);
    EXPECT_EQ(Fixed::from_float(1e30F), fixed_max);
    EXPECT_EQ(Fixed::from_float(-HUGE_VAL), fixed_min);
    EXPECT_EQ(Fixed::from_float(std::nanf("")), 0);
}

}  // namespace
}  // namespace lockstep::test
