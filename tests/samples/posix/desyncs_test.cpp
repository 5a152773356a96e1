// The tools against the planted bugs, through the real binaries. The tools know nothing of the bugs; these
// tables do.

#include "support/hunt.hpp"

namespace lockstep::test {
namespace {

using testing::HasSubstr;

// A whole audit starts hundreds of processes, which is slow under a sanitizer, so there it runs only in part.
#ifdef __SANITIZE_ADDRESS__
constexpr bool sanitized = true;
#else
constexpr bool sanitized = false;
#endif

#ifdef __linux__
constexpr bool can_watch = !sanitized;
#else
constexpr bool can_watch = false;
#endif

std::string planted_line(const std::string& mark) {
    return marked_line(LOCKSTEP_SAMPLES_DIR "/desyncs/src", mark);
}

struct Planted {
    std::string level;
    /// Empty where more than one check may get there first.
    std::string check;
    unsigned tick;
    /// A regular expression.
    std::string field;
    /// The variable that the field lists miss.
    std::string hidden;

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
    if (!can_watch && (bug.check.empty() || bug.check == "freed" || bug.check == "memory" ||
                       bug.check == "date" || bug.check == "unlisted"))
        GTEST_SKIP() << "this needs glibc's own heap, or a debugger";
    const std::string shortcut = " --check " + bug.check + " --ticks " + std::to_string(bug.tick + 1);
    record("desyncs --ticks " + std::to_string(bug.tick + 70) + " --level " + bug.level);
    const json findings = report("audit a" + (sanitized ? shortcut : ""))["findings"];
    EXPECT_EQ(status, 1);
    ASSERT_EQ(findings.size(), 1U) << findings;
    const json& found = findings[0];
    if (!bug.check.empty()) {
        EXPECT_EQ(found["check"], bug.check);
    }
    EXPECT_EQ(found["tick"], bug.tick);
    if (!bug.field.empty()) {
        EXPECT_THAT(found["differences"].at(0)["path"].get<std::string>(), testing::MatchesRegex(bug.field));
    }
    if (!can_watch) return;
    if (!bug.field.empty()) {
        EXPECT_EQ(line_of(found["write"]), planted_line("planted: " + bug.level));
    }
    ASSERT_EQ(found["hidden"].size(), bug.hidden.empty() ? 0U : 1U) << found;
    if (bug.hidden.empty()) return;
    EXPECT_EQ(found["hidden"][0]["name"], bug.hidden);
    EXPECT_EQ(line_of(found["hidden"][0]["stack"].at(0)), planted_line("hidden: " + bug.level));
}

INSTANTIATE_TEST_SUITE_P(
    Desyncs, AuditCatches,
    testing::Values(Planted{"unsaved-counter", "restore", 30, "state.gold", "ticks_since_payday"},
                    Planted{"stale-cache", "restore", 40, "state.rally.x", "cached_centre"},
                    Planted{"query-cache", "queries", 45, "state.rally.x", "cached_centre"},
                    Planted{"static-variable", "reuse", 50, "state.units.0..loot", "serial"},
                    Planted{"survives-rollback", "rollback", 55, "state.gold", "longest_match"},
                    Planted{"dormant-flag", "unlisted", 20, "", "truce_used"},
                    Planted{"freed-memory", "freed", 95, "state.gold"},
                    Planted{"date", "date", 112, "state.gold"},
                    Planted{"time-zone", "time-zone", 114, "state.gold"},

                    Planted{"address-order", "", 70, "state.units.[0-7]..loot"},
                    Planted{"unordered-container", "", 80, "state.units.[0-7]..loot"},
                    Planted{"uninitialised-field", "memory", 90, "state.units.8..morale"},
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

/// Why the two builds here cannot differ on that level, or null.
const char* obstacle_to(const std::string& level) {
#ifndef LOCKSTEP_SECOND_BUILD_IS_CLANG
    if (level == "cross-argument-order" || level == "cross-fused-multiply-add")
        return "this needs both gcc and clang";
#endif
    return level == "cross-fused-multiply-add" && !second_build_fuses() ? "this CPU cannot fuse" : nullptr;
}

TEST_P(BisectFinds, TheBugAtItsTickSystemAndField) {
    const Planted& bug = GetParam();
    if (const char* why = obstacle_to(bug.level)) GTEST_SKIP() << why;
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
        EXPECT_THAT(text, AllOf(HasSubstr("`combat`"), HasSubstr(planted_line("planted: cross-extra-draw"))));
    }
    if (bug.level == "cross-argument-order") {
        EXPECT_THAT(text, HasSubstr(planted_line("planted: cross-argument-order")));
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

struct BisectNames : testing::TestWithParam<Planted>, Hunt {};

TEST_P(BisectNames, TheWriteAndItsOrigin) {
    const std::string& level = GetParam().level;
    if (!can_watch) GTEST_SKIP() << "this needs a debugger";
    if (const char* why = obstacle_to(level)) GTEST_SKIP() << why;
    record("desyncs --ticks 220 --level " + level);
    const json result = report("bisect a --against desyncs-sim-alt");
    const std::string write = planted_line("planted: " + level);
    const std::string origin = planted_line("origin: " + level);
    EXPECT_EQ(line_of(result["write"]), write) << result;
    EXPECT_EQ(line_of(result["origin"]), origin.empty() ? write : origin) << result;
}

INSTANTIATE_TEST_SUITE_P(Desyncs, BisectNames,
                         testing::Values(Planted{"cross-extra-draw"}, Planted{"cross-argument-order"},
                                         Planted{"cross-fused-multiply-add"}, Planted{"cross-char-sign"},
                                         Planted{"cross-heals"}, Planted{"cross-constant"},
                                         Planted{"cross-assert"}, Planted{"cross-threshold"},
                                         Planted{"cross-argument"}, Planted{"cross-among-writers"},
                                         Planted{"cross-new-unit"}, Planted{"cross-moved"},
                                         Planted{"cross-erased"}, Planted{"cross-consequence"}),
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
    EXPECT_THAT(hunt.tool("bisect a --against 'A=1 exec desyncs-sim-alt'"),
                HasSubstr("'A=1 exec gdb -ex run --args desyncs-sim-alt'"));
    EXPECT_THAT(hunt.tool(R"(bisect a --against 'A="b c" D=e\ f desyncs-sim-alt')"),
                HasSubstr(R"('A="b c" D=e\ f gdb -ex run --args desyncs-sim-alt')"));
}

}  // namespace
}  // namespace lockstep::test
