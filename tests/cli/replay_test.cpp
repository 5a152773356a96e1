#include <algorithm>

#include <lockstep/replay/recorder.hpp>
#include <lockstep/replay/replay.hpp>

#include "cli/tool.hpp"

namespace lockstep::test {
namespace {

using CliReplay = Tool;

void flip_middle_byte(const std::string& file) {
    std::string bytes = read_file(file);
    bytes[bytes.size() / 2] ^= 0x10;
    write_file(file, bytes);
}

TEST_F(CliReplay, InfoHashesAndInputsNeedNoGame) {
    record("a", {"--seed", "7"});
    games_.clear();
    const std::string info = output_of({"info", "a", "--json"});
    for (const char* part : {R"("game":"tally")", R"("seed":7)", R"("ticks":100)", R"("players":1)",
                             R"("complete":true)", R"("bytes":{"header":)", R"("inputs":)"}) {
        EXPECT_THAT(info, HasSubstr(part));
    }
    EXPECT_THAT(info, testing::EndsWith("\"total\":" + std::to_string(read_file("a").size()) + "}}\n"));
    const std::string hashes = output_of({"hashes", "a"});
    EXPECT_EQ(std::count(hashes.begin(), hashes.end(), '\n'), 101);
    EXPECT_THAT(hashes, testing::ContainsRegex("\n100 " + std::string(16, '.') + "\n$"));
    EXPECT_THAT(output_of({"inputs", "a"}), testing::StartsWith("tick,player,push,twice\n0,0,"));
    EXPECT_THAT(refusal_of({"verify", "a"}), HasSubstr("needs the game 'tally'"));
}

TEST_F(CliReplay, AMismatchNamesBothBuildsAndTheFirstTick) {
    record("a");
    EXPECT_THAT(output_of({"verify", "a", "--json"}),
                HasSubstr(R"("ok":true,"ticks":100,"first_difference":null)"));
    games_ = {tally_game({.drift_at = 33})};
    games_[0].info.version = "2.0";
    const Outcome outcome = call({"verify", "a"});
    EXPECT_EQ(outcome.status, 1);
    for (const char* part : {"tick 33 (0:02.20)", "tally 1.0", "tally 2.0"})
        EXPECT_THAT(outcome.out, HasSubstr(part));
    EXPECT_THAT(call({"verify", "a", "--json"}).out,
                HasSubstr(R"("ok":false,"ticks":33,"first_difference":33)"));
}

TEST_F(CliReplay, VerifyGoesOnAfterABadFileAndExitsWithTheWorst) {
    record("good");
    record("damaged");
    flip_middle_byte("damaged");
    const Outcome outcome = call({"verify", "missing", "damaged", "good", "--json"});
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.out, HasSubstr(R"({"file":"missing","ok":false,"ticks":0,"first_difference":null)"));
    EXPECT_THAT(outcome.out, HasSubstr(R"({"file":"damaged","ok":false)"));
    EXPECT_THAT(outcome.out, HasSubstr(R"({"file":"good","ok":true)"));
}

TEST_F(CliReplay, CheckingNothingIsNoPass) {
    Recorder("empty", make_header(games_[0].info, {}), *games_[0].start({})).close();
    EXPECT_THAT(refusal_of({"verify", "empty"}), HasSubstr("nothing was checked"));
}

TEST_F(CliReplay, AnInterruptEndsVerifyWithoutTryingTheOtherFiles) {
    record("a");
    environment_.interrupted = [asked = 0]() mutable { return ++asked == 2; };
    EXPECT_THAT(refusal_of({"verify", "a", "a"}), HasSubstr("interrupted"));
}

TEST_F(CliReplay, AnUnfinishedFileWarnsAndRepeatsItsFailure) {
    const std::string file = record_crash();
    const Outcome mended = call({"verify", file});
    EXPECT_EQ(mended.status, 0);
    EXPECT_THAT(mended.out, HasSubstr("ok, 40 ticks"));
    EXPECT_THAT(mended.err, HasSubstr("warning: "));

    games_ = {tally_game({.throw_at = 40})};
    const Outcome broken = call({"verify", file});
    EXPECT_EQ(broken.status, 1);
    EXPECT_THAT(broken.out, HasSubstr("FAILED at tick 40"));
}

TEST_F(CliReplay, DumpShowsATickInRange) {
    record("a");
    EXPECT_THAT(output_of({"dump", "a", "--json"}), HasSubstr(R"("steps":100)"));
    EXPECT_THAT(output_of({"dump", "a", "--json", "--tick", "0"}), HasSubstr(R"("steps":0)"));
    EXPECT_THAT(refusal_of({"dump", "a", "--tick", "101"}), HasSubstr("ticks 0 to 100"));
}

TEST_F(CliReplay, DumpOfAStateThatWasNotRecordedWarnsAndFails) {
    record("a");
    games_ = {tally_game({.drift_at = 33})};
    const Outcome outcome = call({"dump", "a", "--tick", "33"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.out, HasSubstr("total"));
    EXPECT_THAT(outcome.err, HasSubstr("not the state that was recorded"));
}

TEST_F(CliReplay, TextInADumpCannotSteerTheTerminal) {
    games_[0].info.levels = {"é\x1b\xc2\x9b"};
    record("a");
    EXPECT_THAT(output_of({"dump", "a"}), HasSubstr("é\\u001b\\u009b"));
}

TEST_F(CliReplay, DumpWithNoGameNeedsAKeyframe) {
    record("a", {"--keyframes", "2"});
    const std::string state = output_of({"dump", "a", "--tick", "60"});
    games_.clear();
    EXPECT_EQ(output_of({"dump", "a", "--tick", "60"}), state);
    EXPECT_THAT(refusal_of({"dump", "a", "--tick", "62"}), HasSubstr("--tick 60"));
}

TEST_F(CliReplay, TrimKeepsTickNumbersAndHashes) {
    record("a");
    EXPECT_THAT(output_of({"trim", "a", "--from", "20", "--to", "50", "-o", "b"}), HasSubstr("30 ticks"));
    EXPECT_THAT(output_of({"hashes", "b"}), testing::StartsWith("20 "));
    EXPECT_THAT(output_of({"hashes", "a"}), HasSubstr(output_of({"hashes", "b"})));
    EXPECT_THAT(output_of({"verify", "b"}), HasSubstr("ok, 30 ticks"));
    EXPECT_THAT(refusal_of({"trim", "b", "--from", "19", "-o", "c"}), HasSubstr("ticks 20 to 50"));
    EXPECT_THAT(refusal_of({"trim", "b", "--from", "40", "--to", "30", "-o", "c"}),
                HasSubstr("nothing to keep"));
    EXPECT_FALSE(std::filesystem::exists("c"));
}

TEST_F(CliReplay, TrimSalvagesADamagedFile) {
    output_of({"record", "tally", "--ticks", "20000", "-o", "a"});
    flip_middle_byte("a");
    EXPECT_THAT(refusal_of({"verify", "a"}), HasSubstr("trim"));
    const Outcome outcome = call({"trim", "a", "-o", "b"});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.err, HasSubstr("is lost"));
    EXPECT_THAT(output_of({"verify", "b"}), HasSubstr("ok"));
    EXPECT_LT(Replay("b").ticks(), 20000U);
}

TEST_F(CliReplay, TrimLeavesOutPendingInputUnlessAsked) {
    const std::string file = record_crash();
    EXPECT_THAT(call({"trim", file, "-o", "a"}).err, HasSubstr("--unfinished keeps it"));
    EXPECT_TRUE(Replay("a").complete());
    EXPECT_EQ(Replay("a").pending_inputs(), 0U);
    EXPECT_THAT(call({"trim", file, "--unfinished", "-o", "b"}).err, Not(HasSubstr("left out")));
    EXPECT_EQ(Replay("b").pending_inputs(), 1U);
}

TEST_F(CliReplay, SalvagingInPlaceKeepsTheDamagedFile) {
    output_of({"record", "tally", "--ticks", "20000", "-o", "a"});
    flip_middle_byte("a");
    const auto size = std::filesystem::file_size("a");
    EXPECT_EQ(call({"trim", "a", "-o", "a", "--force"}).status, 0);
    EXPECT_EQ(std::filesystem::file_size("a.damaged"), size);
}

TEST_F(CliReplay, TheLongestNameCanBeRecordedOver) {
    const std::string name(255, 'n');
    record(name);
    record(name, {"--seed", "2"});
    EXPECT_EQ(Replay(name).header().setup.seed, 2U);
}

using SparseHashes = Tool;

TEST_F(SparseHashes, ADumpBetweenThemIsJudgedByTheOneBefore) {
    record("a", {"--hash-every", "20"});
    output_of({"dump", "a", "--tick", "55"});
    games_ = {tally_game({.drift_at = 30})};
    const Outcome drifted = call({"dump", "a", "--tick", "55"});
    EXPECT_EQ(drifted.status, 1);
    EXPECT_THAT(drifted.err, HasSubstr("the hash of tick 40 is"));
    EXPECT_THAT(drifted.out, HasSubstr("\"tick\": 55"));
}

}  // namespace
}  // namespace lockstep::test
