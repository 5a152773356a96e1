#include "cli/tool.hpp"
#include "support/quoting.hpp"

namespace lockstep::test {
namespace {

using BisectCommand = Tool;

TEST_F(BisectCommand, NamesTheFieldFromStoredStatesWithNoGame) {
    record("a.replay", {"--states", "--hash-every", "16"});
    games_ = {tally_game({.drift_at = 40})};
    record("b.replay", {"--states", "--hash-every", "16"});
    games_.clear();
    const Outcome outcome = call({"bisect", "a.replay", "b.replay", "--json"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.out, HasSubstr(R"({"tick":40,"cause":"simulation","system":null)"));
    EXPECT_THAT(outcome.out, HasSubstr(R"({"entity":null,"path":"state.total")"));
    EXPECT_THAT(outcome.out, HasSubstr(R"("hashes_part":48)"));
    EXPECT_THAT(output_of({"dump", "a.replay", "--tick", "37", "--json"}), HasSubstr(R"("steps":37)"));
    EXPECT_THAT(refusal_of({"bisect", "a.replay"}), HasSubstr("needs the game"));
}

TEST_F(BisectCommand, PassesOnTheSameAndTellsAnotherSetup) {
    record("a.replay");
    record("b.replay", {"--level", "steep"});
    EXPECT_THAT(output_of({"bisect", "a.replay", "--json"}), HasSubstr(R"({"tick":null,"cause":null)"));
    EXPECT_THAT(call({"bisect", "a.replay", "b.replay"}).out, HasSubstr("level   A flat   B steep"));
}

TEST_F(BisectCommand, QuotesTheDebuggersCommand) {
    record("Ada's match.replay");
    games_ = {tally_game({.throw_at = 40})};
    const Outcome outcome = call({"bisect", "Ada's match.replay"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.out, HasSubstr("First difference at tick 41"));
    EXPECT_THAT(outcome.out, HasSubstr("verify " + cli::pasteable("Ada's match.replay") + " --break-at"));
}

TEST_F(BisectCommand, QualifiesAnAllClearFromSparseHashesAndGivesNoneToACrash) {
    record("sparse.replay", {"--hash-every", "16"});
    EXPECT_THAT(output_of({"bisect", "sparse.replay", "sparse.replay"}), HasSubstr("may have been missed"));
    const std::string crashed = record_crash();
    EXPECT_THAT(call({"bisect", crashed, crashed}).out,
                HasSubstr("B failed: its recording stops on the input of tick 40"));
}

}  // namespace
}  // namespace lockstep::test
