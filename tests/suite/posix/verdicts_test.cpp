#include "suite/shell.hpp"

namespace lockstep::test {
namespace {

/// Has `a.replay`: 890 ticks of the orchard, with a keyframe at 450.
class Verdicts : public TestCommand {
protected:
    void SetUp() override { orchard(0, "record --ticks 890 -o a.replay"); }

    /// Runs a command of the tool on the commit that has `changes`.
    std::string orchard(int status, const std::string& command, const std::string& changes = "") const {
        return expect_status(status, "replaycli " + command + " --exec 'exec orchard-sim " + changes + "'");
    }
};

TEST_F(Verdicts, DoNotDependOnJobsShardsOrOtherFiles) {
    orchard(0, "record --ticks 5 -o b.replay");
    for (const std::string command : {"test a.replay --jobs 1", "test a.replay --jobs 8",
                                      "test a.replay b.replay --jobs 8", "test a.replay b.replay --shard 1/2",
                                      "verify a.replay --jobs 8", "verify b.replay a.replay --jobs 8"}) {
        EXPECT_THAT(orchard(1, command, "blight"), HasSubstr("at tick 501")) << command;
        orchard(0, command);
    }
}

TEST_F(Verdicts, SegmentsSayWhatTheyCannotSee) {
    EXPECT_THAT(orchard(0, "verify a.replay --segments", "blight"),
                ContainsRegex("2 segments.*not seen.*no field list"));
    EXPECT_THAT(orchard(1, "verify a.replay --segments", "bumper"), HasSubstr("at tick 461"));
}

TEST_F(Verdicts, EveryTickIsComparedAfterFieldsAreAddedAndMoved) {
    EXPECT_THAT(orchard(0, "test a.replay", "bees"), HasSubstr("890 ticks, 891 hashes"));
    EXPECT_THAT(orchard(0, "verify a.replay", "bees"), HasSubstr("state.bees is new"));
    for (const std::string command : {"bisect", "dump", "profile"}) orchard(0, command + " a.replay", "bees");
    for (const std::string command : {"test", "verify", "bisect", "profile"})
        EXPECT_THAT(orchard(1, command + " a.replay", "bees bumper"), HasSubstr("tick 461")) << command;
}

TEST_F(Verdicts, AFieldThatIsGoneDoesNotPassEvenWithAllEvidence) {
    orchard(0, "record --states --ticks 500 -o s.replay");
    for (const std::string command :
         {"test a.replay", "test s.replay", "test a.replay --against orchard-sim", "verify s.replay"})
        EXPECT_THAT(orchard(1, command, "fruit bumper"), HasSubstr("state.apples is gone")) << command;
}

TEST_F(Verdicts, ADeclaredRenameIsComparedUnderItsNewName) {
    EXPECT_THAT(orchard(0, "test a.replay", "fruit declared"), HasSubstr("891 hashes"));
    EXPECT_THAT(orchard(1, "test a.replay", "fruit declared bumper"), HasSubstr("at tick 461"));
}

TEST_F(Verdicts, ARemovedFieldThatNeverChangedNeedsNoEvidence) {
    orchard(1, "test a.replay", "no-trees");
    orchard(0, "test a.replay", "no-trees declared");
    EXPECT_THAT(orchard(1, "test a.replay", "no-trees declared bumper"), HasSubstr("tick 461"));
}

TEST_F(Verdicts, ARemovedFieldThatChangedNeedsStatesOrTheOldBuild) {
    orchard(0, "record --states --ticks 500 -o s.replay");
    EXPECT_THAT(orchard(1, "test a.replay", "no-days declared"), HasSubstr("play not compared"));
    for (const std::string command : {"test s.replay", "test a.replay --against orchard-sim"}) {
        orchard(0, command, "no-days declared");
        EXPECT_THAT(orchard(1, command, "no-days declared bumper"), HasSubstr("differs at tick 461"))
            << command;
    }
}

TEST_F(Verdicts, AChangedTickRateFailsUntilItIsAccepted) {
    for (const std::string command : {"test", "verify", "bisect"})
        EXPECT_THAT(orchard(1, command + " a.replay", "60hz"), ContainsRegex("tick.rate")) << command;
    orchard(0, "test a.replay --update", "60hz");
    orchard(0, "verify a.replay", "60hz");
}

TEST_F(Verdicts, ABareReplayKeepsTheInvariants) {
    EXPECT_THAT(orchard(1, "test a.replay", "rotten"), ContainsRegex("tick 11.*apples are sound"));
    EXPECT_THAT(orchard(1, "test a.replay --update", "rotten bumper"), HasSubstr("nothing was updated"));
}

TEST_F(Verdicts, ARevisionIsNamedOnlyIfPlayDiffersAndUpdateCarriesItOver) {
    EXPECT_THAT(orchard(0, "test a.replay", "revised"), Not(HasSubstr("harvest")));
    for (const std::string command : {"test", "verify", "bisect"}) {
        EXPECT_THAT(orchard(1, command + " a.replay", "revised bumper"),
                    HasSubstr("harvest was revision 1 and is 2: late harvests are larger"))
            << command;
    }
    orchard(0, "test a.replay --update", "revised bumper");
    EXPECT_THAT(expect_status(0, "replaycli trim a.replay --to 9 -o b.replay && replaycli info b.replay"),
                HasSubstr("harvest 2"));
}

TEST_F(Verdicts, BisectFailsOnACrashedSide) {
    orchard(2, "record -o c.replay", "throws");
    EXPECT_THAT(expect_status(1, "replaycli bisect a.replay c.replay.unfinished"),
                ContainsRegex("B failed.*tick 5"));
    EXPECT_THAT(orchard(1, "bisect c.replay.unfinished"), HasSubstr("A failed"));
}

TEST_F(Verdicts, BisectFailsIfNeitherBuildReproducesTheRecording) {
    orchard(0, "bisect a.replay --against orchard-sim");
    EXPECT_THAT(orchard(1, "bisect a.replay --against 'orchard-sim bumper'", "bumper"),
                HasSubstr("neither reproduces the recording, from tick 461"));
}

TEST_F(Verdicts, SparseHashesAreCounted) {
    orchard(0, "record --ticks 100 --hash-every 30 -o sparse.replay");
    for (const std::string command : {"test", "verify"})
        EXPECT_THAT(orchard(0, command + " sparse.replay"), HasSubstr("4 of them compared"));
    EXPECT_THAT(orchard(0, "bisect sparse.replay"), HasSubstr("4 ticks that could be compared"));
}

TEST_F(Verdicts, TheOldBuildIsComparedBetweenSparseHashes) {
    orchard(0, "record --ticks 100 --hash-every 30 -o sparse.replay");
    const std::string command = "test sparse.replay --against orchard-sim";
    for (const std::string fields : {"", "bees"}) {
        EXPECT_THAT(orchard(0, command, fields), Not(HasSubstr("of them compared")));
        EXPECT_THAT(orchard(1, command, fields + " storm"),
                    testing::AllOf(HasSubstr("differs at tick 40"), HasSubstr("state.trees")));
    }
    EXPECT_THAT(orchard(2, "test sparse.replay --against 'orchard-sim throws'"), HasSubstr("not compared"));
}

TEST_F(Verdicts, TheOldBuildHasNoSayAfterAnUpdate) {
    orchard(0, "record --ticks 100 --hash-every 30 -o sparse.replay");
    const std::string command = "test sparse.replay --against orchard-sim --update";
    EXPECT_THAT(orchard(1, command, "storm"), HasSubstr("its stored hashes still hold"));
    EXPECT_THAT(orchard(0, command, "bees"), HasSubstr("1 updated"));
}

TEST_F(Verdicts, StoredStatesAreComparedBetweenSparseHashes) {
    orchard(0, "record --ticks 500 --hash-every 100 --states -o s.replay");
    for (const std::string command : {"test", "verify"}) {
        for (const std::string fields : {"", "bees"}) {
            EXPECT_THAT(orchard(0, command + " s.replay", fields), Not(HasSubstr("of them compared")));
            EXPECT_THAT(orchard(1, command + " s.replay", fields + " bumper"), HasSubstr("tick 461"));
        }
    }
}

TEST_F(Verdicts, BisectSeesPastNewFieldsOfEitherBuild) {
    orchard(0, "bisect a.replay --against orchard-sim", "bees");
    EXPECT_THAT(orchard(1, "bisect a.replay --against orchard-sim", "bees bumper"), HasSubstr("at tick 461"));
    EXPECT_THAT(orchard(1, "bisect a.replay --against 'orchard-sim bees bumper'"), HasSubstr("at tick 461"));
    EXPECT_THAT(orchard(2, "bisect a.replay", "no-days declared"), HasSubstr("cannot be compared"));
}

TEST_F(Verdicts, NoCaseIsDraftedFromAnotherMatch) {
    EXPECT_THAT(orchard(1, "case a.replay --inline", "bumper"), HasSubstr("differs at tick 461"));
    expect_status(0, "test ! -e a.case.toml");
}

TEST_F(TestCommand, ACaseThatCannotTakeEffectIsAnError) {
    expect_status(0,
                  "replaycli record outpost --level arena --ticks 9 -o m.replay && replaycli trim m.replay "
                  "--from 5 -o late.replay");
    const std::vector<std::pair<std::string, std::string>> cases{
        {"replay = 'late.replay'\nset.'soldier.Health.damage' = 1", "starts from a snapshot"},
        {"ticks = 1\ncontent.'tune.tml' = ''", "did you mean 'tune.toml'?"},
        {"ticks = 1\nlevel = 'bare'\nexpect = [{ state = 'open', tag = 'stone', never = true "
         "}]\ncontent.'bare.toml' = '''\n"
         "resource.stone.Pose = {}\nlevel.bare.spawn_points = [{ name = 'player', at = [0, 0] }]\n"
         "level.bare.place = [{ resource = 'stone', name = 'stone' }]'''",
         "checks nothing"}};
    for (const auto& [text, cause] : cases) {
        write("a.case.toml", "game = 'outpost'\n" + text);
        EXPECT_THAT(expect_status(2, "replaycli test a.case.toml"), HasSubstr(cause));
    }
}

TEST_F(Verdicts, AClosedFileThatIsCutIsDamagedAndCanBeSalvaged) {
    const std::string whole = read("a.replay");
    write("cut.replay", whole.substr(0, whole.size() - 40));
    orchard(2, "verify cut.replay");
    orchard(2, "test cut.replay");
    expect_status(0, "replaycli trim cut.replay -o saved.replay");
    orchard(0, "verify saved.replay");
}

TEST_F(Verdicts, AnAuditCheckThatIsNamedMustRun) {
    orchard(0, "audit a.replay --ticks 3 --check twin");
    EXPECT_THAT(orchard(2, "audit a.replay --ticks 3 --check twin --check threads"),
                HasSubstr("--check threads did not run"));
}

TEST_F(TestCommand, AReplayThatIsNamedRunsThoughACaseIgnoresItsHashes) {
    write("all/a.case.toml", "game = 'walker'\nreplay = 'a.replay'\nhashes = false\n");
    expect_status(0, "fault=hurry; check all");
    EXPECT_THAT(expect_status(1, "fault=hurry; check all/a.case.toml all/a.replay"),
                HasSubstr("all/a.replay: FAILED"));
}

TEST_F(TestCommand, TheHashCheckOfACaseUsesItsOverrides) {
    write("m.case.toml", "game = 'outpost'\nreplay = 'm.replay'\n[set]\n'arena_raider.Weapon.damage' = 77\n");
    expect_status(
        0, "replaycli record outpost --level arena --ticks 300 -o m.replay && replaycli test m.replay");
    EXPECT_THAT(expect_status(1, "replaycli test m.case.toml"),
                HasSubstr("--set arena_raider.Weapon.damage"));
    expect_status(0, "replaycli test m.case.toml --update && replaycli test m.case.toml");
}

TEST_F(TestCommand, AMisnamedTestIsAnErrorWithItsRightName) {
    const std::string text = "game = 'walker'\nticks = 5\n";
    for (const std::string name : {"x.case.tml", "x.toml", "x.case", "x.case.toml.txt", "x.case (1).toml"}) {
        write("all/" + name, text);
        EXPECT_THAT(expect_status(2, "check all; was=$?; rm all/x.*; exit $was"),
                    HasSubstr("did you mean 'x.case.toml'?"))
            << name;
    }
    for (const std::string name : {"c.replay (1)", "c.repaly", "c.replay.1"}) {
        write("all/" + name, read("all/a.replay"));
        EXPECT_THAT(expect_status(2, "check all; was=$?; rm all/c.*; exit $was"),
                    HasSubstr("did you mean 'c.replay'?"))
            << name;
    }
}

TEST_F(TestCommand, ContentLeftoversAndTestsThatAreSetAsideAreNoTests) {
    write("all/speed.toml", "speed = 2\n");
    write("all/x.case.toml.off", "game = 'walker'\nticks = 5\n");
    expect_status(0, "for end in .previous-2 .unfinished '~'; do cp all/a.replay all/a.replay$end; done");
    EXPECT_THAT(expect_status(0, "check all"), HasSubstr("1 of 1 passed"));
}

TEST_F(TestCommand, ResourcePicksAPlacementThatSetsAConstant) {
    write("a.case.toml", R"(game = "outpost"
        level = "yard"
        ticks = 1
        expect = [{ count = 2, resource = "guard" }]
        content."yard.toml" = '''
            [level.yard]
            spawn_points = [{ name = "player", at = [0, 0] }]
            place = [{ resource = "guard", at = [90, 0], Health.points = 7 }, { resource = "guard", at = [0, 90] }]
        ''')");
    expect_status(0, "replaycli test a.case.toml");
}

TEST_F(TestCommand, AlwaysFailsOnceTheNamedEntityIsGone) {
    const auto write_with = [&](const std::string& span) {
        write("a.case.toml", R"(game = "outpost"
            level = "arena"
            ticks = 300
            set."arena_raider.Weapon.damage" = 1000
            expect = [{ field = "Health.damage", player = 0, max = 99, always = true)" +
                                 span + " }]");
    };
    write_with("");
    EXPECT_THAT(expect_status(1, "replaycli test a.case.toml"), HasSubstr("player 0 is gone"));
    write_with(", to = 2");
    expect_status(0, "replaycli test a.case.toml");
}

}  // namespace
}  // namespace lockstep::test
