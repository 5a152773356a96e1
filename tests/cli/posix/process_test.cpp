#include "cli/process.hpp"

#include <csignal>
#include <thread>

#include "support/keyboard_play.hpp"

namespace lockstep::test {
namespace {

class CliSignal : public CliProcess {
protected:
    /// Sends `signal` to an endless recording of the file `a`, once it is well under way.
    Outcome signal_recording(int signal) const {
        const pid_t child = start(R"(exec "$0" record outpost --ticks 2000000000 -o a --force)");
        while (running(child) && read_file("a").size() < 50'000) std::this_thread::yield();
        kill(child, signal);
        return finish(child);
    }
};

TEST_F(CliSignal, AKilledRecordingVerifies) {
    EXPECT_EQ(signal_recording(SIGKILL).status, -SIGKILL);
    const Outcome outcome = shell(R"("$0" verify a)");
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_THAT(outcome.err, HasSubstr("warning: "));
}

TEST_F(CliSignal, ATerminatedRecordingPutsTheEarlierFileBack) {
    write_file("a", "earlier");
    EXPECT_EQ(signal_recording(SIGTERM).status, 2);
    EXPECT_EQ(read_file("a"), "earlier");
    EXPECT_EQ(shell(R"("$0" verify a.unfinished)").status, 0);
}

TEST_F(CliProcess, AFileSizeLimitIsAnErrorThatKeepsTheEarlierFile) {
    write_file("a", "earlier");
    const Outcome outcome = shell(R"(ulimit -f 16; exec "$0" record minimal --ticks 100000 -o a --force)");
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr("File too large"));
    EXPECT_EQ(read_file("a"), "earlier");
}

TEST_F(CliProcess, AFullStandardOutputIsAnError) {
    if (!std::filesystem::exists("/dev/full")) GTEST_SKIP() << "no /dev/full";
    const Outcome outcome = shell(R"("$0" games >/dev/full)");
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr("No space left"));
}

TEST_F(CliProcess, AClosedPipeEndsQuietly) {
    output_of({"record", "tally", "--ticks", "20000", "-o", "a"});
    const Outcome outcome = shell(R"(("$0" hashes a; echo $? >status) | head -n 1)");
    EXPECT_THAT(outcome.out, testing::StartsWith("0 "));
    EXPECT_EQ(outcome.err, "");
    EXPECT_EQ(read_file("status"), "0\n");
}

TEST_F(CliProcess, NoShellCommentsOnTheCrashOfAGameThatTakesItsPlace) {
    write_file("game", "#!/bin/sh\nkill -ABRT $$\n");
    std::filesystem::permissions("game", std::filesystem::perms::owner_all);
    const Outcome outcome = shell(R"("$0" games --exec 'exec ./game --fast')");
    EXPECT_THAT(outcome.err, testing::StartsWith("replaycli: error: "));
    EXPECT_THAT(outcome.err, HasSubstr("it was killed by signal 6"));
    EXPECT_EQ(shell(R"("$0" games --exec "A=/ '$0' serve minimal")").status, 0);
}

TEST_F(CliProcess, PlayOfFourFromACsvReplaysToIdenticalHashes) {
    write_file("play.csv", keyboard_play_csv(4, 900));
    const Outcome outcome =
        shell(R"("$0" record outpost --seed 7 --inputs play.csv -o a && "$0" verify a --json)");
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_THAT(outcome.out, HasSubstr("4 players"));
    EXPECT_THAT(outcome.out, HasSubstr(R"("ok":true)"));
}

}  // namespace
}  // namespace lockstep::test
