#include <frontier/game.hpp>
#include <gmock/gmock.h>

#include <lockstep/replay/cases/match.hpp>
#include <lockstep/replay/fuzz/shrink.hpp>
#include <lockstep/replay/regression/compare.hpp>
#include <lockstep/replay/suite/run.hpp>

namespace lockstep {
namespace {

Case frontier_case(const std::string& command) {
    return parse_case("game = 'frontier'\nlevel = 'yard'\nticks = 9\ncsv = '''\ntick,player,commands\n3,0," +
                          command + "\n'''\n",
                      "a.case.toml");
}

TEST(Frontier, AReportSaysWhenStoredOrdersPointAtOtherEntities) {
    const Game game = frontier::game();
    const Replay replay =
        record_playthrough(read_playthrough(frontier_case("move{units=[@blue_soldier]}"), game), game);
    const auto note_after = [&](const std::string& line, const std::string& replacement) {
        ContentFiles content = game.info.content;
        std::string& levels = content.at("levels.toml");
        levels.replace(levels.find(line), line.size(), replacement);
        const Regression result = check_replay(replay, game, {.content = content});
        EXPECT_EQ(result.verdict, RegressionVerdict::differs);
        const auto note = std::ranges::find(result.notices, NoteKind::command_retargeted, &Note::kind);
        EXPECT_EQ(TestResult{.regression = result}.reason_not_to_update().empty(),
                  note == result.notices.end());
        return note == result.notices.end() ? "" : note->detail;
    };
    const std::string soldier = R"({ resource = "soldier", at = [-10, -3] },)";
    const std::string other = R"({ resource = "soldier", at = [-7, 7] },)";
    EXPECT_THAT(note_after(soldier, R"({ resource = "pine", at = [5, 20] },)" + soldier),
                testing::AllOf(testing::HasSubstr("names #2, which was soldier @blue_soldier"),
                               testing::HasSubstr("is now pine")));
    EXPECT_THAT(note_after(soldier, other + soldier),
                testing::HasSubstr("is now soldier @blue_soldier at {x: -7"));
    EXPECT_EQ(note_after(soldier, soldier + other), "");
    EXPECT_EQ(note_after(soldier, other), "");
}

TEST(Frontier, ATagThatNobodyHasFailsItsCase) {
    const CaseResult result = run_case(frontier_case("move{units=[@blue_tower]}"), frontier::game());
    EXPECT_THAT(result.failure.value_or(GameFailure()).message,
                testing::HasSubstr("a.case.toml:6:3: on tick 3, move.units names @blue_tower"));
}

}  // namespace
}  // namespace lockstep
