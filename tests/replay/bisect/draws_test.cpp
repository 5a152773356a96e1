#include <gmock/gmock.h>

#include <lockstep/replay/bisect/draws.hpp>

namespace lockstep::test {
namespace {

TracedDraw draw_at(std::uint32_t line, std::uint32_t column = 0, std::int64_t result = 1) {
    return {"dice", {}, result, {"src/rules.cpp", line, column}};
}

std::string draws_verdict(const std::vector<TracedDraw>& a, const std::vector<TracedDraw>& b) {
    const std::vector<DrawDifference> found =
        compare_draws({.place = {"rules.cpp", 1}, .draws = a}, {.place = {"rules.cpp", 1}, .draws = b});
    return found.empty() ? "" : to_text(found[0]);
}

TEST(CompareDraws, FindsTheLineOfAnExtraDrawAmongOthers) {
    EXPECT_EQ(draws_verdict({draw_at(5), draw_at(7), draw_at(9)}, {draw_at(5), draw_at(9)}),
              "A drew once more from stream `dice`, at rules.cpp:7");
}

TEST(CompareDraws, TracesOppositeOrdersToTheirLine) {
    EXPECT_THAT(draws_verdict({draw_at(5, 10), draw_at(5, 30)}, {draw_at(5, 41), draw_at(5, 22)}),
                testing::HasSubstr("opposite orders, at rules.cpp:5"));
    EXPECT_THAT(draws_verdict({draw_at(5), draw_at(6)}, {draw_at(6), draw_at(5)}),
                testing::HasSubstr("opposite orders"));
    EXPECT_EQ(draws_verdict({draw_at(5, 10), draw_at(5, 30)}, {draw_at(5, 22), draw_at(5, 41)}), "");
}

TEST(CompareDraws, HintsAtTheOrderWithoutColumnsOnlyForTheLineThatIsNamed) {
    const TracedSystem a{.draws = {draw_at(5), draw_at(5)}};
    const TracedSystem b{.draws = {draw_at(5, 10), draw_at(5, 30)}};
    EXPECT_EQ(draws_verdict(a.draws, b.draws), "");
    EXPECT_FALSE(possible_order_at(a, b, {"rules.cpp", 6}));
    EXPECT_THAT(to_text(possible_order_at(a, b, {"rules.cpp", 5}).value()),
                testing::HasSubstr("one line draws twice"));
}

TEST(CompareDraws, DoesNotTakeALineThatMayHaveMovedForAnother) {
    const SourcePlace system{"tick.cpp", 1};
    EXPECT_TRUE(
        compare_draws({.place = system, .draws = {draw_at(5)}}, {.place = system, .draws = {draw_at(8)}})
            .empty());
}

TEST(CompareDraws, GivesBothResultsOrBothPlaces) {
    EXPECT_THAT(draws_verdict({draw_at(5, 0, 3)}, {draw_at(5, 0, 4)}),
                testing::HasSubstr("A drew 3 and B drew 4"));
    EXPECT_THAT(draws_verdict({draw_at(5)}, {draw_at(8)}),
                testing::HasSubstr("rules.cpp:5, and B at rules.cpp:8"));
}

}  // namespace
}  // namespace lockstep::test
