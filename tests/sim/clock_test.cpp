#include <gmock/gmock.h>

#include <lockstep/sim/clock.hpp>

#include "support/errors.hpp"
#include "support/property.hpp"

namespace lockstep {
namespace {

using std::chrono::milliseconds;
using std::chrono::nanoseconds;
using std::chrono::seconds;

TEST(TickClock, RunsFifteenTicksASecondAndBlendsBetweenThem) {
    TickClock clock;
    EXPECT_EQ(clock.advance(milliseconds(50)), 0U);
    EXPECT_EQ(clock.blend(), 0.75_fx);
    EXPECT_EQ(clock.advance(milliseconds(150)), 3U);
    EXPECT_EQ(clock.blend(), 0);
}

TEST(TickClock, NeverDriftsAtAnyRate) {
    EXPECT_TRUE(test::holds([](std::uint16_t rate_less_one, const std::vector<std::uint32_t>& frames) {
        const std::uint32_t rate = rate_less_one + 1U;
        TickClock clock({.tick_rate = rate, .max_catch_up_ticks = 1000});
        std::uint64_t elapsed = 0;
        std::uint64_t ticks = 0;
        for (const std::uint32_t frame : frames) {
            elapsed += frame;
            ticks += clock.advance(nanoseconds(frame));
        }
        RC_ASSERT(ticks + clock.dropped_ticks() == elapsed * rate / 1'000'000'000);
    }));
}

TEST(TickClock, DropsAndCountsMostOfAFiveSecondStall) {
    TickClock clock;
    EXPECT_EQ(clock.advance(seconds(5)), 5U);
    EXPECT_EQ(clock.dropped_ticks(), 70U);
    EXPECT_EQ(clock.advance(milliseconds(16)), 0U);
}

TEST(TickClock, KnowsTheNextTickToTheNanosecond) {
    TickClock clock;
    for (int tick = 0; tick < 30; ++tick) {
        ASSERT_EQ(clock.advance(clock.until_next_tick() - nanoseconds(1)), 0U);
        ASSERT_LT(clock.blend(), 1);
        ASSERT_EQ(clock.advance(nanoseconds(1)), 1U);
    }
}

TEST(TickClock, TakesNegativeAndHugeTimes) {
    TickClock clock({.tick_rate = 1'000'000'000});
    EXPECT_EQ(clock.advance(nanoseconds::min()), 0U);
    EXPECT_EQ(clock.advance(nanoseconds::max()), 5U);
    EXPECT_EQ(clock.dropped_ticks(), static_cast<std::uint64_t>(nanoseconds::max().count()) - 5);
}

TEST(TickClock, RefusesOptionsThatCannotWork) {
    using testing::HasSubstr;
    EXPECT_THAT(test::error_of([] { return TickClock({.tick_rate = 0}); }), HasSubstr("tick rate is 0"));
    EXPECT_THAT(test::error_of([] { return TickClock({.tick_rate = 1'000'000'001}); }),
                HasSubstr("use 1 to"));
    EXPECT_THAT(test::error_of([] { return TickClock({.max_catch_up_ticks = 0}); }),
                HasSubstr("max_catch_up_ticks"));
}

}  // namespace
}  // namespace lockstep
