#include "cli/tool.hpp"

namespace lockstep::test {
namespace {

using CliRender = Tool;

TEST_F(CliRender, SaysWhyThereIsNothingToDraw) {
    record("a.replay");
    EXPECT_THAT(refusal_of({"render", "a.replay", "-o", "a.png"}), HasSubstr("tally gives no scene"));
    games_.clear();
    EXPECT_THAT(refusal_of({"render", "a.replay", "-o", "a.png"}), HasSubstr("needs the game 'tally'"));
    EXPECT_FALSE(std::filesystem::exists("a.png"));
}

}  // namespace
}  // namespace lockstep::test
