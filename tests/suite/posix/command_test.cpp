#include "suite/shell.hpp"

namespace lockstep::test {
namespace {

TEST_F(TestCommand, SaysWhatItChecked) {
    write_case(100);
    EXPECT_THAT(
        expect_status(0, "record all/b.replay --ticks 20 && check all all/b.replay"),
        HasSubstr("2 of 2 passed. Checked 1 case and 1 replay: 120 ticks, 122 hashes, 1 expectation."));
    EXPECT_THAT(expect_status(0, "check all --json"),
                HasSubstr(R"({"file":"all/b.replay","ok":true,"status":"passed")"));
    EXPECT_EQ(expect_status(0, "check all --list && test ! -e test-failures"),
              "all/a.case.toml\nall/b.replay\n");
}

TEST_F(TestCommand, CheckingNothingFails) {
    EXPECT_THAT(expect_status(2, "check fast"), HasSubstr("nothing was checked"));
    EXPECT_THAT(expect_status(2, "check all --shard 2/2"), HasSubstr("nothing was checked"));
    EXPECT_THAT(expect_status(2, "check all missing"), HasSubstr("missing: there is no such file"));
}

TEST_F(TestCommand, AReportReplacesOnlyAReport) {
    const std::string replay = read("all/a.replay");
    EXPECT_THAT(expect_status(2, "check --junit all/a.replay all"),
                HasSubstr("all/a.replay is not a JUnit report"));
    EXPECT_EQ(read("all/a.replay"), replay);
    expect_status(0, "check all --junit out.xml && check all --junit out.xml");
}

TEST_F(TestCommand, RefusesBadOptions) {
    for (const std::string options :
         {"--shard 0/2", "--shard 3/2", "--shard 2", "--jobs 0", "--build true", "--list --update"})
        EXPECT_THAT(expect_status(2, "check all " + options), HasSubstr("help test"));
    expect_status(128, "check all --bisect --update");
}

TEST_F(TestCommand, AFaultOfTheGameFailsOneItemWithItsTick) {
    expect_status(0, "record all/b.replay --ticks 200 --seed 13");
    for (const std::string fault : {"crash", "quit", "throw", "hang"}) {
        const std::string options = fault == "hang" ? " --timeout 1" : "";
        const std::string text = expect_status(1, "fault=" + fault + "; check all --jobs 2" + options);
        EXPECT_THAT(text, HasSubstr("a.replay: ok"));
        EXPECT_THAT(text, ContainsRegex("b.replay: FAILED[^\n]*tick 40"));
    }
}

TEST_F(TestCommand, ADamagedFileStopsNoOther) {
    write("all/0.replay", "no replay");
    const std::string text = expect_status(2, "check all");
    EXPECT_THAT(text, HasSubstr("error: all/0.replay"));
    EXPECT_THAT(text, HasSubstr("1 of 2 passed, 1 could not be judged"));
}

TEST_F(TestCommand, AnUnfinishedReplayFailsUnlessItsCaseAllowsIt) {
    expect_status(2, "fault=throw; record all/cut --seed 13");
    EXPECT_THAT(expect_status(1, "check all/cut.unfinished"), HasSubstr("FAILED"));
    write("all/cut.case.toml", "game = 'walker'\nreplay = 'cut.unfinished'\n");
    expect_status(1, "check all");
    expect_status(0, "echo 'allow_unfinished = true' >>all/cut.case.toml; check all");
}

TEST_F(TestCommand, ExplainsAChangeOfContentOrOfCode) {
    const std::string text = expect_status(1, "check all --content fast");
    EXPECT_THAT(text, HasSubstr("speed.toml: speed"));
    EXPECT_THAT(text, HasSubstr("replaycli view test-failures/all/a.replay.new all/a.replay"));
    expect_status(0, "replaycli verify test-failures/all/a.replay.new --exec walker-sim");
    EXPECT_THAT(expect_status(1, "fault=hurry; check all --against walker-sim"),
                testing::AllOf(HasSubstr("tick 31"), HasSubstr("state.x")));
}

TEST_F(TestCommand, TheGameDoesNotInheritThePassword) {
    expect_status(0, "LOCKSTEP_PASSWORD=x replaycli games --exec 'test -z $LOCKSTEP_PASSWORD && walker-sim'");
    expect_status(2, "SECRET=x replaycli games --exec 'test -z $SECRET && walker-sim'");
}

TEST_F(TestCommand, UpdateAcceptsNewPlayAndKeepsTheInput) {
    write_case(200);
    const std::string input = expect_status(0, "replaycli inputs all/a.replay");
    EXPECT_THAT(expect_status(0, "check all --update"), HasSubstr("0 updated"));
    EXPECT_THAT(expect_status(0, "check all --content fast --update"), HasSubstr("1 updated"));
    EXPECT_EQ(expect_status(0, "replaycli inputs all/a.replay"), input);
    expect_status(0, "check all --content fast");
    expect_status(1, "check all");
}

TEST_F(TestCommand, UpdateCountsTheCheckOfTheRewrittenReplay) {
    EXPECT_THAT(expect_status(0, "check all --content fast --update"), HasSubstr("100 ticks, 101 hashes"));
}

TEST_F(TestCommand, UpdateWritesNothingWhileAnExpectationFails) {
    write_case(150);
    expect_status(0, "record all/b.replay --ticks 20");
    const std::string before = read("all/a.replay") + read("all/b.replay");
    const std::string text = expect_status(1, "check all --content fast --update");
    EXPECT_THAT(text, HasSubstr("nothing was updated, because of all/a.case.toml: an expectation fails"));
    EXPECT_THAT(text, HasSubstr("view test-failures/all/a.case.toml.failed --tick 76"));
    EXPECT_EQ(read("all/a.replay") + read("all/b.replay"), before);
}

TEST_F(TestCommand, UpdateDoesNotPassAGameThatDisagreesWithItself) {
    EXPECT_THAT(expect_status(1, "fault=restless; check all --update"), HasSubstr("still does not pass"));
}

TEST_F(TestCommand, JunitKeepsTextAsText) {
    expect_status(2,
                  "record 'all/<b&>.replay' --seed 13 --ticks 50; : >all/c.replay\n"
                  "fault=throw; check all --junit out.xml");
    const std::string xml = read("out.xml");
    EXPECT_THAT(xml, HasSubstr(R"(tests="3" failures="1" errors="1")"));
    EXPECT_THAT(xml, HasSubstr(R"(name="all/&lt;b&amp;&gt;.replay")"));
    EXPECT_THAT(xml, HasSubstr("planted &lt;failure&gt; &amp; &quot;more&quot;"));
    EXPECT_THAT(xml, Not(HasSubstr("\x1b")));
}

TEST_F(TestCommand, GnuParallelSpreadsShards) {
    expect_status(0, "for n in 1 2 3 4; do record all/$n.replay --seed 1$n --ticks ${n}00; done");
    const std::string shards = "parallel -q replaycli test all --jobs 1 --shard {}/3 --junit {}.xml --exec ";
    const std::string text = expect_status(0, shards + "walker-sim ::: 1 2 3");
    for (const std::string name : {"1", "2", "3", "4", "a"}) {
        const std::string line = "all/" + name + ".replay: ok";
        EXPECT_THAT(text, HasSubstr(line));
        EXPECT_EQ(text.find(line), text.rfind(line));
    }
    // Its status is the number of shards that failed.
    expect_status(1, shards + "'walker-sim throw' ::: 1 2 3");
    EXPECT_THAT(read("1.xml") + read("2.xml") + read("3.xml"), HasSubstr("<failure"));
}

TEST_F(TestCommand, BisectSkipsWhatItCannotJudge) {
    expect_status(0, "check all --bisect --build true");
    expect_status(1, "fault=hurry; check all --bisect");
    expect_status(125, "check all --bisect --build 'exit 1'");
    expect_status(125, "replaycli test all --bisect --exec ./not-built");
    expect_status(125, "check missing --bisect");
    expect_status(0, "test ! -e test-failures");
}

TEST_F(TestCommand, GitBisectFindsTheCommitPastOneThatDoesNotBuild) {
    const std::string text = expect_status(0, R"sh(set -e
        git init -q game; cd game
        git config user.name Tester; git config user.email tester@example.com
        commit() { echo "$2" >sim.sh; echo "$1" >>log; git add sim.sh log; git commit -qm "$1"; }
        commit first 'exec walker-sim'
        commit second 'exec walker-sim'
        commit broken 'exec walker-sim ('
        commit still-broken 'exec walker-sim (('
        commit mended 'exec walker-sim'
        commit culprit 'exec walker-sim hurry'
        commit last 'exec walker-sim hurry'
        git bisect start HEAD HEAD~6
        git bisect run replaycli test ../all --bisect --build 'sh -n sim.sh && cp sim.sh sim' --exec 'sh sim'
        git log -1 --format='found %s' refs/bisect/bad
        git bisect log)sh");
    EXPECT_THAT(text, HasSubstr("found culprit"));
    EXPECT_THAT(text, HasSubstr("git bisect skip"));
}

}  // namespace
}  // namespace lockstep::test
