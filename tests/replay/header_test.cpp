#include <gmock/gmock.h>

#include <lockstep/replay/header.hpp>

#include "support/errors.hpp"

namespace lockstep {
namespace {

TEST(ReplayHeader, TakesTheGamesDefaults) {
    const ReplayHeader header = make_header({.name = "maze", .tick_rate = 30, .levels = {"first"}}, {});
    EXPECT_EQ(header.game, "maze");
    EXPECT_EQ(header.tick_rate, 30U);
    EXPECT_EQ(header.setup.level, "first");
}

TEST(ReplayHeader, NamesTheNumberThatIsOutOfBounds) {
    EXPECT_THAT(test::error_of([] { ReplayHeader{.hash_interval = 0}.check(); }),
                testing::HasSubstr("the hash interval is 0"));
    EXPECT_THAT(test::error_of([] { ReplayHeader{.setup = {.players = 65}}.check(); }),
                testing::HasSubstr("the number of players is 65"));
}

}  // namespace
}  // namespace lockstep
