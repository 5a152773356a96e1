// A program of its own: LOCKSTEP_CHECKED changes inline functions, so it must be the same in all of a
// program.

#include <gtest/gtest.h>

#include <lockstep/sim/math/wide.hpp>

namespace lockstep {
namespace {

constexpr Fixed largest = std::numeric_limits<Fixed>::max();
constexpr Fixed lowest = std::numeric_limits<Fixed>::lowest();

TEST(CheckedBuild, StopsOnOverflow) {
    EXPECT_DEATH(largest + 1, "overflow");
    EXPECT_DEATH(-lowest, "overflow");
    EXPECT_DEATH(200_fx * 200_fx, "overflow");
    EXPECT_DEATH(20000 / 0.5_fx, "overflow");
    EXPECT_DEATH(Fixed{32768}, "overflow");
    EXPECT_DEATH(Fixed{0xffffffffU}, "overflow");
    EXPECT_DEATH(square(lowest) + square(lowest), "overflow");
    EXPECT_DEATH(to_fixed(square(200)), "overflow");
}

TEST(CheckedBuild, StopsOnDivisionByZeroAndNegativeRoots) {
    EXPECT_DEATH(1_fx / 0_fx, "division by zero");
    EXPECT_DEATH(1_fx % 0_fx, "division by zero");
    EXPECT_DEATH(sqrt(-1_fx), "negative");
}

TEST(CheckedBuild, AllowsTheWholeRange) {
    EXPECT_EQ(Fixed(-32768), lowest);
    EXPECT_EQ(largest * 1_fx, largest);
    EXPECT_EQ(mul_div(largest, largest, largest), largest);
}

}  // namespace
}  // namespace lockstep
