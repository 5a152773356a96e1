#include "support/quoting.hpp"

#include <gtest/gtest.h>

namespace lockstep::cli {
namespace {

using platform::Shell;

TEST(Quoting, WindowsShellsShareOneFormWhereTheyCan) {
    for (const Shell shell : {Shell::cmd, Shell::powershell, Shell::pwsh}) {
        EXPECT_EQ(pasteable(R"(C:\replays\a-1.replay)", shell), R"(C:\replays\a-1.replay)");
        EXPECT_EQ(pasteable(R"(C:\My Games\a&b.replay)", shell), R"("C:\My Games\a&b.replay")");
        EXPECT_EQ(pasteable("", shell), R"("")");
    }
}

TEST(Quoting, NoShellRunsOrExpandsAName) {
    EXPECT_EQ(pasteable("$(calc)'s", Shell::sh), R"('$(calc)'\''s')");
    EXPECT_EQ(pasteable("$(calc)'s", Shell::pwsh), "'$(calc)''s'");
    EXPECT_EQ(pasteable("it’s; calc", Shell::powershell), "'it’’s; calc'");
    EXPECT_EQ(pasteable("%PATH%&calc", Shell::cmd), R"(^"^%PATH^%^&calc^")");
}

TEST(Quoting, AQuotedProgramInsideACommandSurvives) {
    const std::string command = R"("C:\My Games\sim.exe" fast)";
    EXPECT_EQ(pasteable(command, Shell::cmd), R"(^"\^"C:\My Games\sim.exe\^" fast^")");
    EXPECT_EQ(pasteable(command, Shell::powershell), R"('\"C:\My Games\sim.exe\" fast')");
    EXPECT_EQ(pasteable(command, Shell::pwsh), R"('"C:\My Games\sim.exe" fast')");
    EXPECT_EQ(platform::quote_for_windows(R"(C:\My Games\)"), R"("C:\My Games\\")");
}

TEST(Quoting, PowerShellIsToldToRunAQuotedProgram) {
    EXPECT_EQ(pasteable_program(R"(C:\My Games\tool.exe)", Shell::pwsh), R"(& "C:\My Games\tool.exe")");
    EXPECT_EQ(pasteable_program(R"(C:\My Games\tool.exe)", Shell::cmd), R"("C:\My Games\tool.exe")");
    EXPECT_EQ(pasteable_program(R"(.\tool.exe)", Shell::pwsh), R"(.\tool.exe)");
}

}  // namespace
}  // namespace lockstep::cli
