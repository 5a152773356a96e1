#include "cli/tool.hpp"

#include <array>

#include <lockstep/platform/command_line.hpp>
#include <lockstep/platform/process.hpp>
#include <lockstep/platform/win32.hpp>
#include <lockstep/replay/output_lock.hpp>
#include <lockstep/replay/replay.hpp>

#include "support/errors.hpp"
#include "support/quoting.hpp"

namespace lockstep::test {
namespace {

using platform::Process;
using testing::AllOf;

/// Runs the real program, in a folder of its own.
class OnWindows : public Tool {
protected:
    static std::string tool() {
        return platform::quote_word(std::filesystem::path(LOCKSTEP_REPLAYCLI).make_preferred().string());
    }
    static std::string exec(const std::string& fault, const std::string& before = "") {
        const std::string game = std::filesystem::path(LOCKSTEP_FAULTY_SIM).make_preferred().string();
        return " --exec " + platform::quote_word(before + platform::command_line({game, fault}));
    }

    /// What it prints, until that includes `enough` or it hangs up.
    static std::string listen(Process& process, const std::string& enough = "") {
        std::string text;
        std::array<std::uint8_t, 4096> bytes{};
        const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(2);
        while ((enough.empty() || text.find(enough) == std::string::npos) &&
               std::chrono::steady_clock::now() < deadline) {
            process.wait(false, std::chrono::milliseconds(50));
            const std::optional<std::size_t> count = process.read(bytes);
            if (!count) break;
            text.append(reinterpret_cast<const char*>(bytes.data()), *count);
        }
        return text;
    }

    static std::string run(int status, const std::string& command) {
        Process process(command, Process::Wiring::piped_with_errors);
        std::string text = listen(process);
        EXPECT_EQ(process.stop(std::chrono::minutes(1)).value_or(Process::Ending{}).text,
                  "it exited with status " + std::to_string(status))
            << command << '\n'
            << text;
        return text;
    }

    /// Whether the game that has said "stalled as ID;" ends.
    static bool stalled_game_ends(const std::string& said) {
        const std::string lead = "stalled as ";
        const auto id = static_cast<DWORD>(std::stoul(said.substr(said.find(lead) + lead.size())));
        const platform::Handle game = platform::own(OpenProcess(SYNCHRONIZE, FALSE, id));
        return !game || WaitForSingleObject(game.get(), 60'000) == WAIT_OBJECT_0;
    }
};

TEST_F(OnWindows, PathsMayBeInAnyScriptWithADriveAndSpaces) {
    const std::filesystem::path folder = std::filesystem::absolute(u8"試合 é Ж 🎮");
    std::filesystem::create_directory(folder);
    std::filesystem::copy_file(LOCKSTEP_FAULTY_SIM, folder / u8"игра.exe");
    const std::string file = (folder / u8"матч.replay").string();
    const std::string game =
        " --exec " + platform::quote_word(platform::quote_word((folder / u8"игра").string()));
    ASSERT_THAT(file, HasSubstr(":\\"));
    run(0, tool() + " record --ticks 20 -o " + platform::quote_word(file) + game);
    EXPECT_EQ(Replay(folder / u8"матч.replay").ticks(), 20U);
    EXPECT_THAT(run(0, tool() + " verify " + platform::quote_word(file) + game),
                HasSubstr(file + ": ok, 20 ticks (0:01.33)\n"));
    EXPECT_THAT(run(0, tool() + " test " + platform::quote_word(folder.string() + '\\') + game),
                HasSubstr("1 passed"));
}

TEST_F(OnWindows, WildcardsAreExpandedAndMessagesHaveNoExe) {
    for (const char* name : {"a", "b"}) run(0, tool() + " record minimal --ticks 5 -o " + name + ".replay");
    EXPECT_THAT(run(0, tool() + " verify *.replay"),
                AllOf(HasSubstr("a.replay: ok"), HasSubstr("b.replay: ok")));
    EXPECT_THAT(run(2, tool() + " verify c.replay"), testing::StartsWith("replaycli: error: "));
}

TEST_F(OnWindows, ANameInAnotherCaseIsTheSameFile) {
    run(0, tool() + " record minimal --ticks 5 -o a.replay");
    EXPECT_THAT(run(2, tool() + " trim a.replay --to 2 -o A.REPLAY"),
                HasSubstr("is an input of this command"));
    const OutputLock lock("b.replay");
    EXPECT_THAT(run(2, tool() + " record minimal --ticks 5 -o .\\B.Replay"),
                HasSubstr("another process is writing it"));
}

TEST_F(OnWindows, AReportDoesNotGoWhereStandardOutputDoes) {
    run(2, platform::shell_command(tool() + " record minimal --ticks 5 -o a.replay >a.replay"));
    EXPECT_THAT(run(0, tool() + " record minimal --ticks 5 -o NUL"), HasSubstr("recorded 5 ticks"));
}

TEST_F(OnWindows, AKilledRecorderLosesNoTickAndTakesItsGameAlong) {
    Process recorder(tool() + " record --ticks 1000 --timeout 0 -o a.replay" + exec("stall"),
                     Process::Wiring::piped_with_errors);
    const std::string said = listen(recorder, ";");
    EXPECT_FALSE(recorder.stop({}));
    EXPECT_TRUE(stalled_game_ends(said));
    const Replay replay("a.replay");
    EXPECT_FALSE(replay.complete());
    EXPECT_EQ(replay.input_end(), 701U);
}

TEST_F(OnWindows, ATimeoutEndsAllThatTheCommandStarted) {
    run(0, tool() + " record --ticks 1000 -o a.replay" + exec("none"));
    const std::string said = run(1, tool() + " test a.replay --timeout 10" + exec("stall", "cmd /c "));
    EXPECT_THAT(said, AllOf(HasSubstr("tick 700"), HasSubstr("hung")));
    EXPECT_TRUE(stalled_game_ends(said));
}

TEST_F(OnWindows, ASuggestedWordReachesTheProgramThroughCmd) {
    for (const char* name : {"a b&c.replay", "100% (x)^y!.replay"}) {
        run(0, platform::shell_command(tool() + " record minimal --ticks 5 -o " +
                                       cli::pasteable(name, platform::Shell::cmd)));
        EXPECT_TRUE(std::filesystem::exists(name)) << name;
    }
}

TEST_F(OnWindows, AFileThatAnotherProgramHoldsIsNamedAndKept) {
    run(0, tool() + " record minimal --ticks 5 -o a.replay");
    run(0, tool() + " record minimal --ticks 9 -o b.replay");
    const platform::Handle holder = platform::own(
        CreateFileW(L"a.replay", GENERIC_READ, FILE_SHARE_READ, nullptr, OPEN_EXISTING, 0, nullptr));
    EXPECT_THAT(run(2, tool() + " trim b.replay --to 7 -o a.replay"), HasSubstr("a.replay"));
    EXPECT_THAT(run(2, tool() + " record minimal --ticks 7 -o a.replay"), HasSubstr("a.replay"));
    EXPECT_EQ(Replay("a.replay").ticks(), 5U);
}

}  // namespace
}  // namespace lockstep::test
