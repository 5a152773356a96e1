#include <atomic>
#include <map>

#include <lockstep/replay/replay.hpp>

#include "cli/process.hpp"
#include "support/display.hpp"

namespace lockstep::test {
namespace {

/// Each output has an earlier file, and `a.replay` has 200 ticks of minimal.
class CliInterrupt : public CliProcess {
protected:
    using Files = std::map<std::string, std::string>;

    CliInterrupt() {
        output_of({"record", "--exec", minimal_, "--ticks", "200", "-o", "a.replay"});
        write_file("earlier", "earlier");
        write_file("earlier.json", "{}");
        write_file("earlier.xml", "<earlier/>");
    }

    /// All below the working folder.
    static Files files() {
        Files found;
        for (const auto& entry : std::filesystem::recursive_directory_iterator("."))
            found[entry.path().string()] = entry.is_directory() ? "" : read_file(entry.path());
        return found;
    }

    /// Once a helper of `script` has put a process id in `stalled`, sends SIGINT to the group, as a
    /// terminal does, or SIGTERM to the tool alone. Neither may change a file or leave that process running.
    void expect_clean_stop(const std::string& script) {
        for (const int signal : {SIGINT, SIGTERM}) {
            SCOPED_TRACE(script + ", signal " + std::to_string(signal));
            const Files before = files();
            const pid_t tool = start(script);
            eventually([&] { return read_file("stalled").ends_with('\n') || !running(tool); });
            kill(signal == SIGINT ? -tool : tool, signal);
            const Outcome outcome = finish(tool);
            EXPECT_EQ(outcome.status, 2);
            EXPECT_THAT(outcome.err, testing::EndsWith("error: interrupted\n"));
            EXPECT_NE(kill(std::stoi(read_file("stalled")), 0), 0);
            std::filesystem::remove("stalled");
            EXPECT_EQ(files(), before);
        }
    }

    /// Interrupts as soon as a file appears in `folder`, which is while a recording is being written there.
    void expect_clean_stop_while_writing(const std::string& folder, const Words& words) {
        const auto count = [&] { return std::distance(std::filesystem::directory_iterator(folder), {}); };
        const Files before = files();
        const auto at_first = count();
        std::atomic<bool> asked = false;
        environment_.interrupted = [&] {
            if (count() > at_first) asked = true;
            return asked.load();
        };
        const Outcome outcome = call(words);
        environment_.interrupted = [] { return false; };
        EXPECT_EQ(outcome.status, 2);
        EXPECT_THAT(outcome.err, HasSubstr("interrupted"));
        EXPECT_EQ(files(), before);
    }

    const std::string serve_ = "'" LOCKSTEP_REPLAYCLI "' serve ";
    const std::string minimal_ = serve_ + "minimal";
};

TEST_F(CliInterrupt, ASignalInTheMiddleOfAMatchChangesNoFile) {
    // It passes on the first few ticks, and hangs if there are more.
    write_file("stall",
               "dd bs=1 count=600 2>/dev/null\nhead -c 1 | grep -q '' && echo $PPID >>stalled && sleep 60\n");
    const std::string game = R"( --exec "sh stall | '$0' serve minimal")";
    for (const char* command :
         {"trim a.replay --from 199 -o earlier --force", "case a.replay",
          "profile a.replay --trace earlier.json --force",
          "test a.replay --update --junit earlier.xml --force", "fuzz", "shrink a.replay -o earlier --force",
          "verify a.replay", "dump a.replay", "bisect a.replay", "audit a.replay --check think"}) {
        expect_clean_stop(std::string(R"(exec "$0" )") + command + game);
    }
}

TEST_F(CliInterrupt, ASignalEndsWhatABuildHasStarted) {
    write_file("compile", "trap 'echo >ended; exit' TERM\necho >started\nsleep 60 & wait\n");
    const pid_t tool = start(R"(exec "$0" test a.replay --bisect --build 'sh compile; true' </dev/null)");
    ASSERT_TRUE(eventually([] { return std::filesystem::exists("started"); }));
    kill(tool, SIGTERM);
    EXPECT_EQ(finish(tool).status, 128);
    EXPECT_TRUE(eventually([] { return std::filesystem::exists("ended"); }));
}

TEST_F(CliInterrupt, ABuildThatIgnoresTheSignalIsKilled) {
    const pid_t tool = start(
        R"(exec "$0" test a.replay --bisect --build 'trap "" TERM; echo $$ >shell; sleep 60' </dev/null)");
    ASSERT_TRUE(eventually([] { return read_file("shell").ends_with('\n'); }));
    kill(tool, SIGTERM);
    EXPECT_EQ(finish(tool).status, 128);
    EXPECT_NE(kill(std::stoi(read_file("shell")), 0), 0);
}

TEST_F(CliInterrupt, AFailingRunIsRecordedWholeOrNotAtAll) {
    write_file("a.case.toml", "game = 'minimal'\nticks = 50\nexpect = [{ field = 'tick', is = 0 }]\n");
    ASSERT_EQ(call({"test", "a.case.toml", "--exec", minimal_}).status, 1) << err_.str();
    EXPECT_EQ(Replay("test-failures/a.case.toml.failed").ticks(), 50U);
    expect_clean_stop_while_writing(
        "test-failures", {"test", "a.case.toml", "--exec", minimal_, "--junit", "earlier.xml", "--force"});
}

TEST_F(CliInterrupt, AnUpdateLeavesTheOldReplay) {
    expect_clean_stop_while_writing(".", {"test", "a.replay", "--exec", minimal_, "--update"});
}

TEST_F(CliInterrupt, AFuzzedFailureIsKeptWholeOrNotAtAll) {
    const Words words{"fuzz",    "--exec", serve_ + "desyncs", "--level", "wall-clock", "--runs", "1",
                      "--ticks", "200",    "--check",          "twin",    "-o",         "kept"};
    ASSERT_EQ(call(words).status, 1) << err_.str();
    expect_clean_stop_while_writing("kept", words);
}

#ifdef LOCKSTEP_WITH_SFML

TEST_F(CliInterrupt, AVideoThatIsBeingEncodedLeavesNoDraft) {
    LOCKSTEP_SKIP_WITHOUT_DISPLAY();
    const Display display;
    ASSERT_EQ(shell(R"("$0" record outpost --level arena --ticks 2 -o b.replay)").status, 0);
    write_file("b.gif", "earlier");
    write_file("ffmpeg", "#!/bin/sh\ncat >/dev/null\necho $$ >stalled\nexec sleep 60\n");
    std::filesystem::permissions("ffmpeg", std::filesystem::perms::owner_all);
    // Mesa's OpenGL driver leaks a few blocks.
    expect_clean_stop(
        "exec env LSAN_OPTIONS=detect_leaks=0 " + display.variable() +
        R"( PATH="$PWD:$PATH" TMPDIR="$PWD" "$0" render b.replay --size 16x16 -o b.gif --force)");
}

#endif

}  // namespace
}  // namespace lockstep::test
