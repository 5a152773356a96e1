// The case format and its judge, on a game that has every kind of thing that a case can name.

#include <minimal/game.hpp>

#include <lockstep/replay/cases/from_replay.hpp>
#include <lockstep/replay/cases/match.hpp>
#include <lockstep/replay/recorder.hpp>

#include "match.hpp"
#include "support/errors.hpp"
#include "support/temp_dir.hpp"

namespace outpost {
namespace {

using testing::AllOf;
using testing::HasSubstr;

const std::string firing_range = R"(game = "outpost"
level = "range"
ticks = 30
csv = """
tick,player,move_x,move_y,aim,fire,use
0,0,0,0,0,0,0
10,0,0,0,0,1,0
"""
content."range.toml" = """
[level.range]
spawn_points = [{ name = "player", at = [0, 0] }]
place = [{ resource = "guard", name = "target", at = [4, 0], Controller.driver = "none" }]
"""
)";

CaseResult judged(const std::string& expectation) {
    return run_case(parse_case(firing_range + "expect = [{ " + expectation + " }]", "a.case.toml"), game());
}

TEST(Cases, EachKindOfExpectationHoldsOrFailsOnItsFirstTick) {
    for (const char* holds :
         {"field = 'Health.damage', tag = 'target', is = 0, at = 10", "event = 'shot', player = 0, by = 11",
          "event = 'shot', never = true, to = 10", "count = 1, resource = 'guard', at = 0",
          "field = 'Pose.position.x', player = 0, min = -0.5, max = 0.5, always = true"}) {
        const CaseResult result = judged(holds);
        EXPECT_TRUE(result.ok()) << holds;
        EXPECT_EQ(result.checked, 1U) << holds;
    }
    for (const auto& [fails, tick] :
         std::map<std::string, Tick>{{"field = 'Health.damage', tag = 'target', is = 0, always = true", 11},
                                     {"field = 'Health.damage', tag = 'target', min = 1, at = 10", 10},
                                     {"event = 'shot', by = 10", 10},
                                     {"event = 'shot', never = true", 11},
                                     {"event = 'explosion'", 30},
                                     {"count = 2, resource = 'guard', at = 3", 3}}) {
        const CaseResult result = judged(fails);
        ASSERT_EQ(result.failures.size(), 1U) << fails;
        EXPECT_EQ(result.failures[0].tick, tick) << fails;
        EXPECT_EQ(result.failures[0].place, "a.case.toml:14") << fails;
    }
}

TEST(Cases, AMistakeIsAnErrorWithASuggestionAndNeverAPass) {
    for (const auto& [mistake, suggestion] : std::map<std::string, std::string>{
             {"field = 'Health.damge', tag = 'target', is = 5, never = true", "damage"},
             {"field = 'Helth.damage', tag = 'target', is = 5, never = true", "Health"},
             {"field = 'Health.damage', tag = 'targt', is = 5, never = true", "target"},
             {"event = 'explsion', never = true", "explosion"},
             {"count = 0, resource = 'gard'", "guard"},
             {"event = 'shot', nevr = true", "never"},
             {"event = 'shot', at = 31", "30"}}) {
        EXPECT_THAT(test::error_of([&] { judged(mistake); }),
                    AllOf(HasSubstr("a.case.toml:14"), HasSubstr(suggestion)))
            << mistake;
    }
}

TEST(Cases, AFileFromWindowsReadsLikeACleanOneAndWritingLosesNothing) {
    const std::string clean = firing_range + "description = \"a \\\"quote\\\", ''' and \\u001b\"\n" +
                              "expect = [{ event = 'shot', count = { min = 2 }, after = 3, by = 20 }]\n";
    std::string windows = "\xEF\xBB\xBF";
    for (const char letter : clean) windows += letter == '\n' ? std::string("\r\n") : std::string(1, letter);
    const Case test = parse_case(clean, "a.case.toml");
    const std::string written = case_text(test);
    EXPECT_EQ(case_text(parse_case(windows, "a.case.toml")), written);
    EXPECT_TRUE(looks_like_case("A.CASE.TOML"));
    const Case again = parse_case(written, "a.case.toml");
    EXPECT_EQ(again.description, test.description);
    EXPECT_EQ(again.csv, test.csv);
    EXPECT_EQ(again.content, test.content);
    EXPECT_EQ(to_text(again.expectations.at(0)), to_text(test.expectations.at(0)));
}

TEST(Cases, ADraftOfARecordingPassesUntilTheInputIsGone) {
    const test::TempDir folder;
    for (const auto& [played, level] : {std::pair{game(), "arena"}, {minimal::game(), ""}}) {
        const ReplayHeader header = make_header(played.info, {.seed = 5, .level = level, .players = 2});
        const auto simulation = played.start(header.setup);
        Recorder recorder(folder / "a.replay", header, *simulation);
        Bots bots(1, 2, header.controls);
        for (int tick = 0; tick < 90; ++tick) recorder.step(*simulation, bots.next(*simulation));
        recorder.close();
        for (const bool inline_input : {false, true}) {
            const auto path = folder / "a.case.toml";
            Case test = parse_case(
                case_text(case_from_replay(folder / "a.replay", played, path, {inline_input})), path);
            const CaseResult result = run_case(test, played);
            EXPECT_TRUE(result.ok()) << case_text(test);
            EXPECT_EQ(result.ticks, 90U);
            EXPECT_GE(result.checked, 2U);
            if (!inline_input) continue;
            test.csv.clear();
            test.ticks = 1;
            EXPECT_FALSE(run_case(test, played).ok());
        }
    }
}

}  // namespace
}  // namespace outpost
