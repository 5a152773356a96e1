// The tools against the planted bugs, through the real binaries. The tools know nothing of the bugs; these
// tables do.

#include <cstdio>
#include <filesystem>
#include <fstream>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>
#include <sys/wait.h>

#include "support/temp_dir.hpp"

namespace lockstep::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

// A whole audit starts hundreds of processes, which is slow under a sanitizer, so there it runs only in part.
#ifdef __SANITIZE_ADDRESS__
constexpr bool sanitized = true;
#else
constexpr bool sanitized = false;
#endif

const std::filesystem::path bin_folder = LOCKSTEP_BIN_DIR;

struct Hunt {
    TempDir folder;
    int status = 0;

    /// Runs replaycli in the folder, with the built binaries on the path.
    std::string tool(const std::string& arguments) {
        const std::string command = "cd '" + folder.path().string() + "' && PATH='" + bin_folder.string() +
                                    "':$PATH replaycli " + arguments;
        FILE* pipe = popen(command.c_str(), "r");
        std::string out;
        for (int letter = 0; (letter = std::fgetc(pipe)) != EOF;) out += static_cast<char>(letter);
        const int ended = pclose(pipe);
        status = WIFEXITED(ended) ? WEXITSTATUS(ended) : -1;
        return out;
    }

    json report(const std::string& arguments) { return json::parse(tool(arguments + " --json")); }

    void record(const std::string& arguments, const std::string& file = "a") {
        tool("record " + arguments + " -o " + file);
        ASSERT_EQ(status, 0);
    }
};

/// `build_bugs.cpp:N`, for the line that has this comment.
std::string planted_line(const std::string& comment) {
    std::ifstream source(LOCKSTEP_SAMPLES_DIR "/desyncs/src/build_bugs.cpp");
    int number = 1;
    for (std::string line;
         std::getline(source, line) && line.find("planted: " + comment) == std::string::npos;)
        ++number;
    return "build_bugs.cpp:" + std::to_string(number);
}

struct Planted {
    std::string level;
    /// Empty where more than one check may get there first.
    std::string check;
    unsigned tick;
    /// A regular expression.
    std::string field;

    friend void PrintTo(const Planted& bug, std::ostream* out) { *out << bug.level; }
};

std::string planted_name(const testing::TestParamInfo<Planted>& info) {
    std::string name = info.param.level;
    std::replace(name.begin(), name.end(), '-', '_');
    return name;
}

struct AuditCatches : testing::TestWithParam<Planted>, Hunt {};

TEST_P(AuditCatches, TheBugAtItsTickAndField) {
    const Planted& bug = GetParam();
    if (sanitized && bug.check.empty()) GTEST_SKIP() << "the sanitizer owns the heap";
    const std::string shortcut = " --check " + bug.check + " --ticks " + std::to_string(bug.tick + 1);
    record("desyncs --ticks 600 --level " + bug.level);
    const json findings = report("audit a" + (sanitized ? shortcut : ""))["findings"];
    EXPECT_EQ(status, 1);
    const auto found = std::find_if(findings.begin(), findings.end(), [&](const json& finding) {
        return bug.check.empty() || finding["check"] == bug.check;
    });
    ASSERT_NE(found, findings.end()) << findings;
    EXPECT_EQ((*found)["tick"], bug.tick);
    EXPECT_THAT((*found)["differences"].at(0)["path"].get<std::string>(), testing::MatchesRegex(bug.field));
}

INSTANTIATE_TEST_SUITE_P(Desyncs, AuditCatches,
                         testing::Values(Planted{"unsaved-counter", "restore", 30, "state.gold"},
                                         Planted{"stale-cache", "restore", 40, "state.rally.x"},
                                         Planted{"query-cache", "queries", 45, "state.rally.x"},
                                         Planted{"static-variable", "reuse", 50, "state.units.0..loot"},
                                         Planted{"survives-rollback", "rollback", 55, "state.gold"},
                                         Planted{"address-order", "", 70, "state.units.[0-7]..loot"},
                                         Planted{"unordered-container", "", 80, "state.units.[0-7]..loot"},
                                         Planted{"uninitialised-field", "", 90, "state.units.8..morale"},
                                         Planted{"wall-clock", "twin", 100, "state.gold"},
                                         Planted{"c-rand", "reuse", 60, "state.units.1..morale"},
                                         Planted{"locale", "locale", 105, "state.units.4..heat"},
                                         Planted{"scene-draws", "queries", 110, "state.combat.draws"}),
                         planted_name);

struct AuditPasses : testing::TestWithParam<std::string>, Hunt {};

TEST_P(AuditPasses, WithNoFinding) {
#ifndef LOCKSTEP_WITH_LUA
    if (GetParam() == "outpost --ticks 200") GTEST_SKIP() << "the mission needs Lua";
#endif
    record(GetParam());
    const json result = report(sanitized ? "audit a --ticks 10" : "audit a");
    EXPECT_EQ(status, 0);
    EXPECT_EQ(result["ok"], true) << result;
    EXPECT_TRUE(result["findings"].empty());
}

INSTANTIATE_TEST_SUITE_P(Samples, AuditPasses,
                         testing::Values("desyncs --ticks 600 --level clean", "minimal --ticks 100",
                                         "outpost --ticks 200", "outpost --ticks 100 --level arena",
                                         "outpost --ticks 100 --level battle --set units=20"));

bool second_build_fuses() {
#ifdef __x86_64__
    return __builtin_cpu_supports("fma");
#else
    return true;
#endif
}

struct BisectFinds : testing::TestWithParam<Planted>, Hunt {};

TEST_P(BisectFinds, TheBugAtItsTickSystemAndField) {
    const Planted& bug = GetParam();
#ifndef LOCKSTEP_SECOND_BUILD_IS_CLANG
    if (bug.level == "cross-argument-order") GTEST_SKIP() << "this needs both gcc and clang";
#endif
    if (bug.level == "cross-fused-multiply-add" && !second_build_fuses())
        GTEST_SKIP() << "this CPU cannot fuse";
    record("desyncs --ticks 300 --level " + bug.level, "a");
    record("desyncs --ticks 300 --hash-every 50 --level " + bug.level, "sparse");
    record("desyncs --ticks 300 --states --level " + bug.level, "ours");
    record("desyncs --ticks 300 --states --exec desyncs-sim-alt --level " + bug.level, "theirs");
    for (const std::string sides :
         {"a --against desyncs-sim-alt", "sparse --against desyncs-sim-alt", "ours theirs"}) {
        const json result = report("bisect " + sides);
        EXPECT_EQ(status, 1) << sides;
        EXPECT_EQ(result["cause"], "simulation") << sides;
        EXPECT_EQ(result["tick"], bug.tick) << sides;
        if (sides != "ours theirs") {
            EXPECT_EQ(result["system"], "mission") << sides;
        }
        EXPECT_THAT(result["differences"].at(0)["path"].get<std::string>(), testing::MatchesRegex(bug.field))
            << sides;
    }
    const std::string text = tool("bisect a --against desyncs-sim-alt");
    EXPECT_THAT(text, HasSubstr(std::to_string(bug.tick) + ":mission"));
    if (bug.level == "cross-extra-draw") {
        EXPECT_THAT(text, AllOf(HasSubstr("`combat`"), HasSubstr(planted_line("extra draw"))));
    }
    if (bug.level == "cross-argument-order") {
        EXPECT_THAT(text, HasSubstr(planted_line("argument order")));
    }
    if (bug.level == "cross-fused-multiply-add") {
        EXPECT_THAT(text, HasSubstr("0x"));
    }
}

INSTANTIATE_TEST_SUITE_P(Desyncs, BisectFinds,
                         testing::Values(Planted{"cross-extra-draw", "", 120, "state.gold"},
                                         Planted{"cross-argument-order", "", 130, "state.rally.x"},
                                         Planted{"cross-fused-multiply-add", "", 140, "state.units.3..heat"},
                                         Planted{"cross-char-sign", "", 150, "state.units.5..morale"},
                                         Planted{"cross-heals", "", 160, "state.units.2..stun"}),
                         planted_name);

TEST(Desyncs, TheCleanLevelIsTheSameOnBothBuildsAndTheHealingOneEndsSo) {
    Hunt hunt;
    hunt.record("desyncs --level clean");
    EXPECT_TRUE(hunt.report("bisect a --against desyncs-sim-alt")["cause"].is_null());
    EXPECT_EQ(hunt.status, 0);
    EXPECT_EQ(hunt.report("record desyncs --level cross-heals -o a")["last_hash"],
              hunt.report("record desyncs --level cross-heals -o b --exec desyncs-sim-alt")["last_hash"]);
}

#ifdef LOCKSTEP_WITH_BOX2D
TEST(Box2dSample, RecordsVerifiesSeeksAndBisectsToAFloat) {
    Hunt hunt;
    hunt.record("box2d --players 2 --ticks 300 --keyframes 5");
    EXPECT_EQ(hunt.report("verify a")["ticks"], 300);
    EXPECT_EQ(hunt.status, 0);
    const json early = hunt.report("dump a --tick 1");
    EXPECT_NE(hunt.report("dump a --tick 200")["state"]["world"]["body"]["position"],
              early["state"]["world"]["body"]["position"]);
    EXPECT_EQ(hunt.status, 0);

    if (!second_build_fuses()) GTEST_SKIP() << "this CPU cannot fuse";
    const json result = hunt.report("bisect a --against box2d-sim-alt");
    EXPECT_EQ(result["system"], "push");
    EXPECT_THAT(result["differences"].at(0)["path"].get<std::string>(), testing::EndsWith("velocity.x"));
    EXPECT_THAT(result["differences"][0]["a"].get<std::string>(), HasSubstr("0x"));
}
#endif

TEST(Desyncs, TheDebuggerGoesAfterACommandsVariables) {
    Hunt hunt;
    hunt.record("desyncs --level cross-char-sign");
    EXPECT_THAT(hunt.tool("bisect a --against 'A=1 B=2 desyncs-sim-alt'"),
                HasSubstr("'A=1 B=2 gdb -ex run --args desyncs-sim-alt'"));
}

}  // namespace
}  // namespace lockstep::test
