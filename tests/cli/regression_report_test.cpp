#include "cli/tool.hpp"
#include "report/notes.hpp"
#include "report/regression.hpp"
#include "support/quoting.hpp"

namespace lockstep::test {
namespace {

Regression rebalanced_match() {
    Regression result{.verdict = RegressionVerdict::differs, .ticks = 30};
    result.tick = result.earliest_tick = 30;
    FieldDifferences fields;
    fields.differences = {{{}, "state.damage", "2", "1"}};
    result.step = {.system = "ram", .fields = fields, .fields_after = "ram"};
    result.old_side = OldSide::against;
    result.content = {{{}, "ram.toml: power", "2", "1"}};
    result.outcome = {{{}, "HUD damage", "80", "40"}};
    result.outcome_tick = 60;
    return result;
}

TEST(RegressionReport, TellsTheWholeDifference) {
    const cli::RegressionContext context{.file = "a b.replay", .new_recording = "-new", .against = "./old x"};
    const Regression result = rebalanced_match();
    EXPECT_EQ(regression_headline(result, 15), "differs at tick 30 (0:02.00), in system `ram`");
    EXPECT_THAT(cli::regression_details(result, context),
                testing::ElementsAre("fields:", "  state.damage   old 2   new 1",
                                     "content:", "  ram.toml: power   old 2   new 1",
                                     "outcome at tick 60 (0:04.00):", "  HUD damage   old 80   new 40",
                                     "old side: the build of --against",
                                     "view: replaycli view ./-new " + cli::pasteable("a b.replay") +
                                         " --tick 30 --paused --against " + cli::pasteable("./old x")));
    EXPECT_THAT(cli::regression_json(result, context).text(),
                HasSubstr(R"("tick":30,"earliest_tick":30,"system":"ram","differences":[{"entity":null,)"));
}

TEST(NoteWords, NameTheToolsCommandsAndOptions) {
    for (int kind = 0; kind <= static_cast<int>(NoteKind::compare_by_name); ++kind)
        EXPECT_THAT(cli::note_text({static_cast<NoteKind>(kind)}), testing::Not(HasSubstr("{")));
    EXPECT_THAT(cli::note_text({NoteKind::reproduces_one, 'A'}), HasSubstr("reproduces A, but not B"));
    EXPECT_THAT(cli::note_text({NoteKind::state_missing}), HasSubstr("--states"));
    EXPECT_THAT(cli::note_text({NoteKind::old_build_needed}), HasSubstr("--against"));
    EXPECT_THAT(cli::note_text({NoteKind::hashes_outdated}), HasSubstr("--update"));
    EXPECT_THAT(cli::note_text({.kind = NoteKind::own_content_differs, .tick = 9}),
                HasSubstr("differs from the recording too, from tick 9"));
    EXPECT_THAT(cli::error_text(NotedError(Error("a is damaged"), {NoteKind::salvageable})),
                HasSubstr("a is damaged; `replaycli trim` salvages"));
}

TEST(RegressionReport, SaysHowMuchOfAChangedSchemaWasCompared) {
    Regression sparse{.verdict = RegressionVerdict::not_compared,
                      .obstacle = "state.x is gone",
                      .compared_ticks = {25, 50}};
    sparse.tick = 3;
    EXPECT_EQ(regression_headline(sparse, 15),
              "schema changed, play not compared from tick 3: state.x is gone");
    EXPECT_THAT(cli::regression_details(sparse, {}), testing::Contains(HasSubstr("agree at ticks: 25, 50")));
    EXPECT_TRUE(cli::regression_details({.verdict = RegressionVerdict::same}, {}).empty());
}

using VerifyJobs = Tool;

TEST_F(VerifyJobs, GiveTheVerdictOfOneJob) {
    record("a.replay", {"--keyframes", "2"});
    EXPECT_THAT(output_of({"verify", "a.replay", "--segments"}), HasSubstr("in 4 segments"));
    EXPECT_THAT(refusal_of({"verify", "a.replay", "--jobs", "0"}), HasSubstr("--jobs"));
    games_ = {tally_game({.drift_at = 70})};
    const Outcome parallel = call({"verify", "a.replay", "--segments", "--json"});
    EXPECT_EQ(parallel.status, 1);
    EXPECT_EQ(parallel.out, call({"verify", "a.replay", "--json"}).out);
}

}  // namespace
}  // namespace lockstep::test
