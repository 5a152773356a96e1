#include <lockstep/platform/command_line.hpp>

#include "cli/tool.hpp"

namespace lockstep::test {
namespace {

/// Audits real processes, which the built tool serves.
class CliAudit : public Tool {
protected:
    CliAudit() { output_of({"record", "minimal", "--ticks", "40", "-o", "a", "--exec", server_}); }

    const std::string server_ = platform::command_line({LOCKSTEP_REPLAYCLI, "serve", "minimal"});
};

TEST_F(CliAudit, PassesASoundGameAndListsItsChecks) {
    const std::string report = output_of({"audit", "a", "--exec", server_, "--json"});
    EXPECT_THAT(report, HasSubstr(R"("ok":true,"ticks":40,"checks":["twin","restore","rollback","reuse",)"));
    EXPECT_THAT(report, HasSubstr(R"("findings":[])"));
}

TEST_F(CliAudit, RunsOnlyTheChecksAndTicksAskedFor) {
    const std::string report =
        output_of({"audit", "a", "--exec", server_, "--check", "think", "--ticks", "7"});
    EXPECT_THAT(report, HasSubstr("a: ok, 7 ticks"));
    EXPECT_THAT(report, HasSubstr("think"));
    EXPECT_THAT(report, Not(HasSubstr("twin")));
}

TEST_F(CliAudit, SuggestsACheckForAMisspeltOne) {
    EXPECT_THAT(refusal_of({"audit", "a", "--exec", server_, "--check", "rolback"}), HasSubstr("rollback"));
}

TEST_F(CliAudit, RefusesACommandThatServesAnotherGame) {
    record("tally");
    EXPECT_THAT(refusal_of({"audit", "tally", "--exec", server_}), HasSubstr("minimal"));
}

}  // namespace
}  // namespace lockstep::test
