// The debugger's work on optimised games, through the real binaries. tests/samples has it on the planted
// bugs.

#include "support/hunt.hpp"

namespace lockstep::test {
namespace {

using testing::HasSubstr;

std::string marked(const std::string& mark) {
    return marked_line(LOCKSTEP_SOURCE_DIR "/tests/watch/games", mark);
}

struct Watching : testing::Test, Hunt {
    static std::string faulty(const std::string& fault, const std::string& game) {
        return "'FAULT=" + fault + ' ' + game + '\'';
    }

    json bisect(const std::string& fault, const std::string& game = "watched-game") {
        record("--ticks 20 --exec '" + game + '\'');
        json result = report("bisect a --exec '" + game + "' --against " + faulty(fault, game));
        EXPECT_EQ(status, 1);
        return result;
    }

    json audit(const std::string& fault, const std::string& game = "watched-game") {
        record("--ticks 20 --exec " + faulty(fault, game));
        return report("audit a --exec " + faulty(fault, game));
    }
};

TEST_F(Watching, FollowsAFieldThatIsCreatedAndThenMovedByAGrowingVector) {
    const json result = bisect("vector");
    const json& write = result["write"];
    EXPECT_EQ(line_of(write), marked("planted: vector")) << result;
    EXPECT_EQ(write["path"], "state.crates[0].weight");
    EXPECT_EQ(write["function"], "stow");
    EXPECT_EQ(write["a"], "7");
    EXPECT_EQ(write["b"], "8");
    EXPECT_EQ(write["stack_a"].at(1)["function"], "rules");
    EXPECT_EQ(write["stack_a"], write["stack_b"]);
    EXPECT_TRUE(result["origin"].is_null());
    EXPECT_THAT(result["notes"].dump(), HasSubstr("-O0 -g"));
}

TEST_F(Watching, FindsAWriteInAMapAndAnEntryThatOnlyOneSideMakes) {
    EXPECT_EQ(line_of(bisect("map")["write"]), marked("planted: map"));
    const json write = bisect("entry")["write"];
    EXPECT_EQ(line_of(write), marked("planted: entry"));
    EXPECT_TRUE(write["stack_a"].empty());
}

TEST_F(Watching, FollowsAnElementIntoAnotherTableAndOutOfASpawn) {
    for (const std::string fault : {"table", "spawn", "entity"})
        EXPECT_EQ(line_of(bisect(fault, "watched-game world")["write"]), marked("planted: " + fault))
            << fault;
}

TEST_F(Watching, FindsAWriteInAnInlinedLambdaToAnEntityThatThenMovesToAnotherRow) {
    for (const auto& [fault, mark] :
         {std::pair("sorted", "sorted"), std::pair("unsorted", "marched"), std::pair("swapped", "marched")}) {
        const json result = bisect(fault, "watched-game marching");
        EXPECT_EQ(line_of(result["write"]), marked(std::string("planted: ") + mark)) << result;
    }
}

#ifdef WITH_SCRIPTS
TEST_F(Watching, GivesAScriptsLine) {
    for (const auto& [fault, line] : {std::pair("state", "camp.lua:5"), std::pair("set", "camp.lua:7")}) {
        record("--ticks 20 --exec 'watched-game world'");
        const json result =
            report("test a --against 'watched-game world' --exec " + faulty(fault, "watched-game world"));
        EXPECT_EQ(line_of(result["regression"]["write"]), line) << result;
    }
}
#endif

TEST_F(Watching, FindsWritesInTheWalkOfACGame) {
    for (const std::string fault : {"created", "pointer", "removed"})
        EXPECT_EQ(line_of(bisect(fault, "watched-c-game")["write"]), marked("planted: " + fault)) << fault;
}

TEST_F(Watching, IsNotMisledByAValueThatIsOffByOneOrByACallOnTheLineBefore) {
    const json result = bisect("by-one", "watched-c-game-plain");
    EXPECT_EQ(line_of(result["write"]["stack_b"].at(1)), marked("origin: by-one"));
    EXPECT_EQ(line_of(result["origin"]), marked("origin: by-one")) << result;
}

TEST_F(Watching, GoesOutwardPastALineThatOnlyReadsTheDifferenceThroughAPointer) {
    const json result = bisect("passed-on", "watched-c-game-plain");
    EXPECT_EQ(line_of(result["origin"]), marked("origin: passed-on")) << result;
}

TEST_F(Watching, DoesNotBlameAStoreThatTheOtherBuildsOptimiserHasJoined) {
    record("--ticks 20 --exec watched-c-game-plain");
    for (const auto& [a, b] :
         {std::pair("watched-c-game-plain", "watched-c-game"), {"watched-c-game", "watched-c-game-plain"}}) {
        const json result = report(std::string("bisect a --exec ") + a + " --against " + faulty("joined", b));
        EXPECT_EQ(line_of(result["write"]), marked("planted: joined")) << result;
    }
}

TEST_F(Watching, FollowsAValueThatMovesWithinItsContainer) {
    EXPECT_EQ(line_of(bisect("erased")["write"]), marked("planted: erased"));
}

TEST_F(Watching, FindsAnOptionalThatOnlyOneSideSets) {
    EXPECT_EQ(line_of(bisect("optional")["write"]), marked("planted: optional"));
}

TEST_F(Watching, TellsWhichStepOfAGeneratorIsTheExtraOne) {
    const json write = bisect("draw", "watched-c-game-plain")["write"];
    EXPECT_EQ(line_of(write["stack_b"].at(1)), marked("planted: draw"));
}

TEST_F(Watching, DoesNotBlameALineThatDrawsTwiceForAnotherLinesFault) {
    EXPECT_TRUE(bisect("gold", "watched-c-game")["draws"].empty());
}

TEST_F(Watching, FindsTheOriginBetweenTwoCommitsWhoseLinesHaveMoved) {
    record("--ticks 20 --exec watched-c-game-plain");
    const json result = report("bisect a --exec watched-c-game-edited --against watched-c-game-plain");
    const json& origin = result["origin"];
    EXPECT_EQ(line_of(result["write"]), marked("planted: edit"));
    ASSERT_EQ(line_of(origin), marked("origin: edit")) << result;
    EXPECT_EQ(origin["line_in_a"], origin["line"].get<int>() + 5);
    EXPECT_EQ(origin["function"], "slowed");
    EXPECT_EQ(origin["variable"], "drag");
    EXPECT_EQ(origin["a"], "20");
    EXPECT_EQ(origin["b"], "10");
}

TEST_F(Watching, GivesTheLastWriteWhereOnlyOneSideCanRun) {
    record("--ticks 20 --states --exec watched-game");
    const json write = report("bisect a --exec " + faulty("map", "watched-game"))["write"];
    EXPECT_EQ(line_of(write), marked("planted: map"));
    EXPECT_EQ(write["compared"], false);
}

TEST_F(Watching, SaysWhatToAddWithoutGdbOrDebugInformation) {
    record("--ticks 20 --exec watched-game");
    const std::string game = (bin_folder / "watched-game").string();
    ASSERT_EQ(std::system(("strip -o '" + (folder / "stripped").string() + "' '" + game + '\'').c_str()), 0);
    const json stripped = report("bisect a --exec watched-game --against " + faulty("map", "./stripped"));
    EXPECT_EQ(stripped["system"], "rules");
    EXPECT_TRUE(stripped["write"].is_null());
    EXPECT_THAT(stripped["notes"].dump(), HasSubstr("B has no debug information"));

    path = bin_folder.string();
    EXPECT_THAT(tool("bisect a --exec watched-game --against " + faulty("map", "watched-game")),
                HasSubstr("install gdb"));
}

TEST_F(Watching, WhyGivesTheLastChangeAndItsStack) {
    record("--ticks 400 --exec watched-game");
    const json weight = report("why a --exec watched-game --field 'state.crates[0].weight'");
    EXPECT_EQ(status, 0);
    EXPECT_EQ(weight["changed_at"], 10);
    EXPECT_TRUE(weight["before"].is_null());
    EXPECT_EQ(weight["system"], "rules");
    EXPECT_EQ(line_of(weight["write"]), marked("planted: vector"));

    const json gold = report("why a --exec watched-game --tick 3 --field state.gold");
    EXPECT_EQ(gold["before"], "7");
    EXPECT_EQ(gold["value"], "11");
    EXPECT_EQ(gold["system"], "late");

    EXPECT_TRUE(report("why a --exec watched-game --field state.reach")["changed_at"].is_null());
    tool("why a --field state.gold --exec " + faulty("map", "watched-game"));
    EXPECT_EQ(status, 1);
    for (const std::string field : {"state.glod", "state.crates[99].id", "state.crates[*].id"}) {
        EXPECT_THAT(tool("why a --exec watched-game --field '" + field + "' 2>&1"), HasSubstr("error"));
        EXPECT_EQ(status, 2);
    }
}

TEST_F(Watching, ACrashGetsItsStackInTestFuzzAndBisect) {
    record("--ticks 20 --exec watched-game", "a.replay");
    const std::string exec = " --exec " + faulty("crash", "watched-game");
    EXPECT_EQ(line_of(report("test a.replay" + exec)["failure"]["stack"].at(0)), marked("planted: crash"));
    EXPECT_EQ(line_of(report("fuzz --runs 1" + exec)["failures"].at(0)["stack"].at(0)),
              marked("planted: crash"));
    EXPECT_EQ(line_of(report("bisect a.replay" + exec)["b"]["failure"]["stack"].at(0)),
              marked("planted: crash"));
}

TEST_F(Watching, AnOverflowNamesTheGamesLineAndItsOperands) {
    EXPECT_THAT(
        tool("record -o a --exec " + faulty("overflow", "watched-game") + " 2>&1"),
        HasSubstr(marked("planted: overflow") + ": assertion failed: fixed-point overflow: 190 * 191"));
}

TEST_F(Watching, AQueryNamesAMistypedFieldOfAListThatStartsEmpty) {
    record("--ticks 20 --exec watched-c-game");
    for (const std::string asked :
         {"--field 'state.shells[*].sped'", "--when 'field = \"state.shells[*].sped\", min = 1'"}) {
        EXPECT_THAT(tool("query a --exec watched-c-game " + asked + " 2>&1"),
                    HasSubstr("did you mean 'speed'"));
        EXPECT_EQ(status, 2);
    }
    EXPECT_THAT(tool("query a --exec watched-c-game --field 'state.shells[*].speed' --csv"),
                HasSubstr("1,state.shells[0].speed,40"));
    EXPECT_EQ(status, 0);
}

TEST_F(Watching, AuditFindsNothingInScratchMembersOrGlobals) {
    for (const std::string game : {"watched-game", "watched-c-game"}) {
        const json result = audit("none", game);
        EXPECT_EQ(result["ok"], true) << result;
        EXPECT_EQ(result["checks"].back() == "unlisted", game == "watched-game");
        for (const char* check : {"freed", "date", "directories"})
            EXPECT_THAT(result["checks"], testing::Contains(check));
    }
}

TEST_F(Watching, AuditNamesTheGlobalThatMattersAmongThoseThatDoNot) {
    const json findings = audit("global", "watched-c-game")["findings"];
    ASSERT_EQ(findings.size(), 1U) << findings;
    ASSERT_EQ(findings[0]["hidden"].size(), 1U) << findings;
    const json& hidden = findings[0]["hidden"][0];
    EXPECT_EQ(hidden["name"], "volleys_due");
    EXPECT_EQ(hidden["tick"], 4);
    EXPECT_EQ(line_of(hidden["stack"].at(0)), marked("hidden: global"));
}

TEST_F(Watching, AuditNamesTwoGlobalsThatMatterOnlyTogether) {
    EXPECT_EQ(audit("pair", "watched-c-game")["findings"].at(0)["hidden"].size(), 2U);
}

TEST_F(Watching, AuditNamesAMemberOfAnItemWhetherOrNotItIsRead) {
    for (const auto& [fault, check] : {std::pair("item", "restore"), std::pair("dormant", "unlisted")}) {
        const json findings = audit(fault)["findings"];
        ASSERT_EQ(findings.size(), 1U) << findings;
        EXPECT_EQ(findings[0]["check"], check);
        EXPECT_EQ(findings[0]["hidden"].at(0)["name"], "opened");
        EXPECT_EQ(line_of(findings[0]["hidden"][0]["stack"].at(0)), marked("hidden: item"));
    }
}

TEST_F(Watching, AuditReversesAFolderThatIsListedBeforeServing) {
    for (const char* mod : {"a", "b"}) std::filesystem::create_directories(folder / "mods" / mod);
    const json findings = audit("directories")["findings"];
    ASSERT_EQ(findings.size(), 1U) << findings;
    EXPECT_EQ(findings[0]["check"], "directories");
}

}  // namespace
}  // namespace lockstep::test
