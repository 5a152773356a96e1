#include <gtest/gtest.h>

#include <lockstep/replay/wording.hpp>

namespace lockstep {
namespace {

TEST(Wording, GivesHoursOnlyFromTheFirstAndNeverRoundsUp) {
    EXPECT_EQ(tick_text(1881, 15), "tick 1881 (2:05.40)");
    EXPECT_EQ(time_text(53'999, 15), "59:59.93");
    EXPECT_EQ(time_text(54'001, 15), "1:00:00.06");
}

}  // namespace
}  // namespace lockstep
