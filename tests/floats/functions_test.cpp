#include <bit>
#include <random>

#include <gtest/gtest.h>

#include <lockstep/floats.h>
#include <lockstep/sim/fields/hasher.hpp>
#include <lockstep/sim/math/float.hpp>

#include "support/environment.hpp"

#ifdef LOCKSTEP_WITH_MPFR
#include "accuracy.hpp"
#endif

namespace lockstep::test {
namespace {

constexpr double endless = std::numeric_limits<double>::infinity();
constexpr double no_number = std::numeric_limits<double>::quiet_NaN();

#ifdef LOCKSTEP_WITH_MPFR

template <class T>
void expect_accuracy() {
    const std::uint64_t seed = test::number_from("LOCKSTEP_TEST_SEED", 1);
    std::cout << "LOCKSTEP_TEST_SEED=" << seed << '\n';
    for (const FloatFunction<T>& function : float_functions<T>()) {
        const WorstCase worst = worst_case(function, seed, test::number_from("LOCKSTEP_FLOAT_CASES", 10'000));
        std::cout << function.name << ' ' << worst.error << " ULP\n";
        EXPECT_LT(worst.error, 1) << function.name << std::hexfloat << " of " << worst.x << ", " << worst.y;
    }
}

TEST(FloatFunctions, AreWithinOneUlpForFloats) { expect_accuracy<float>(); }
TEST(FloatFunctions, AreWithinOneUlpForDoubles) { expect_accuracy<double>(); }

template <class T>
void expect_edges() {
    using Limits = std::numeric_limits<T>;
    // The last is the double that is nearest to a multiple of pi / 2.
    std::vector<T> edges{0,
                         Limits::denorm_min(),
                         Limits::min(),
                         0.5,
                         1,
                         2,
                         3,
                         Limits::max(),
                         Limits::infinity(),
                         Limits::quiet_NaN(),
                         1 / Limits::epsilon() + 1,
                         static_cast<T>(sizeof(T) == 8 ? 6381956970095103 * 0x1p797 : 0x1.f37c8ap95)};
    for (std::size_t i = edges.size(); i-- > 0;) edges.push_back(-edges[i]);
    for (const FloatFunction<T>& function : float_functions<T>()) {
        for (const T x : edges) {
            for (const T y : edges)
                EXPECT_LT(error_of(function, x, y), 1) << function.name << " of " << x << ", " << y;
        }
    }
}

TEST(FloatFunctions, TreatZerosInfinitiesAndNansAsCDoes) {
    expect_edges<float>();
    expect_edges<double>();
}

TEST(FloatFunctions, AResultThatIsTwoUlpsOffWouldBeCaught) {
    const FloatFunction<double> off{"off", [](double x, double) { return fp::exp(x) * (1 + 0x1p-51); },
                                    of_first<mpfr_exp>};
    EXPECT_GT(error_of(off, 0.3, 0.0), 1);
}
#endif

// Replays depend on each bit, so a better result is a change of play too.
TEST(FloatFunctions, KeepTheirBitsAlsoThroughTheCApi) {
    std::mt19937_64 random(1);
    Hasher hasher;
    for (int i = 0; i < 20'000; ++i) {
        const auto argument = [&] {
            const std::uint64_t bits = random();
            return i % 4 == 0 ? std::bit_cast<double>(bits)
                              : static_cast<std::int32_t>(bits) * (i % 4 == 1 ? 0x1p-31 : 0x1p-25);
        };
        const double x = argument();
        const double y = argument();
        const auto fx = static_cast<float>(x);
        const auto fy = static_cast<float>(y);
        for (const auto function : {lockstep_sin, lockstep_cos, lockstep_tan, lockstep_asin, lockstep_acos,
                                    lockstep_atan, lockstep_exp, lockstep_log})
            hasher.put_float(std::bit_cast<std::uint64_t>(function(x)));
        for (const auto function :
             {lockstep_atan2, lockstep_pow, lockstep_hypot, lockstep_fmin, lockstep_fmax})
            hasher.put_float(std::bit_cast<std::uint64_t>(function(x, y)));
        for (const auto function : {lockstep_sinf, lockstep_cosf, lockstep_tanf, lockstep_asinf,
                                    lockstep_acosf, lockstep_atanf, lockstep_expf, lockstep_logf})
            hasher.put_float(std::bit_cast<std::uint32_t>(function(fx)));
        for (const auto function :
             {lockstep_atan2f, lockstep_powf, lockstep_hypotf, lockstep_fminf, lockstep_fmaxf})
            hasher.put_float(std::bit_cast<std::uint32_t>(function(fx, fy)));
    }
    EXPECT_EQ(hasher.finish(), 8855345858175981482U);
    EXPECT_EQ(lockstep_cosf(2), fp::cos(2.0F));
}

TEST(FloatFunctions, MinAndMaxDoNotDependOnTheOrder) {
    EXPECT_TRUE(std::signbit(fp::min(0.0, -0.0)) && std::signbit(fp::min(-0.0F, 0.0F)));
    EXPECT_FALSE(std::signbit(fp::max(0.0, -0.0)) || std::signbit(fp::max(-0.0F, 0.0F)));
    EXPECT_EQ(std::tuple(fp::min(no_number, 2.0), fp::min(2.0, no_number), fp::min(3.0, 2.0)),
              std::tuple(2, 2, 2));
    EXPECT_EQ(std::tuple(fp::max(no_number, 2.0), fp::max(2.0, no_number), fp::max(1.0, 2.0)),
              std::tuple(2, 2, 2));
}

TEST(FloatFunctions, ConversionsSaturate) {
    EXPECT_EQ(fp::to_integer<std::int32_t>(-2.9F), -2);
    EXPECT_EQ(fp::to_integer<std::int32_t>(0x1p31F), INT32_MAX);
    EXPECT_EQ(fp::to_integer<std::int32_t>(0x1p31 - 1.5), INT32_MAX - 1);
    EXPECT_EQ(fp::to_integer<std::uint8_t>(256.0), 255);
    EXPECT_EQ(lockstep_to_int32(-endless), INT32_MIN);
    EXPECT_EQ(lockstep_to_int64(no_number), 0);
    EXPECT_EQ(lockstep_to_uint32(-1), 0U);
    EXPECT_EQ(lockstep_to_uint64(0x1p63), std::uint64_t{1} << 63);
    EXPECT_EQ(lockstep_to_uint64(0x1p64), UINT64_MAX);
}

}  // namespace
}  // namespace lockstep::test
