#include "support/hunt.hpp"

namespace lockstep::test {
namespace {

using testing::HasSubstr;

TEST(FloatsSample, TheVariantThatCallsLibmFailsAndIsToldWhy) {
    Hunt hunt;
    const std::string golden = "'" LOCKSTEP_GOLDEN_DIR "/floats.replay'";
    hunt.tool("verify " + golden + " --exec floats-sim");
    EXPECT_EQ(hunt.status, 0);
    const json result = hunt.report("bisect " + golden + " --exec floats-sim --against floats-sim-libm");
    EXPECT_EQ(hunt.status, 1);
    EXPECT_LT(result["tick"], 45);
    EXPECT_GE(result["differences"].at(0)["ulps"], 1);
    EXPECT_THAT(result["notes"].dump(), HasSubstr("1 ULP is one rounding"));
}

TEST(FloatsSample, PassesTheAuditWhoseRoundingCheckCatchesAnUnguardedSimulation) {
    Hunt hunt;
    hunt.record("floats --ticks 40");
    EXPECT_THAT(hunt.report("audit a")["checks"], testing::Contains("rounding"));
    EXPECT_EQ(hunt.status, 0);
    hunt.record("--ticks 20 --exec 'faulty-sim rounding'", "b");
    EXPECT_EQ(hunt.report("audit b --exec 'faulty-sim rounding'")["findings"].at(0)["check"], "rounding");
}

#ifdef LOCKSTEP_WITH_JOLT
TEST(JoltSample, RecordsSeeksAuditsAndBisectsToABodysField) {
    Hunt hunt;
    hunt.record("--exec jolt-sim --players 2 --ticks 330 --keyframes 4");
    EXPECT_EQ(hunt.report("verify a --exec jolt-sim")["ticks"], 330);
    hunt.tool("trim a --exec jolt-sim --from 290 -o b");
    EXPECT_EQ(hunt.status, 0);
    EXPECT_EQ(hunt.report("verify b --exec jolt-sim")["ticks"], 40);
    EXPECT_THAT(hunt.report("dump a --exec jolt-sim --tick 250")["state"]["physics"]["saved"].dump(),
                HasSubstr(" bytes)"));
    EXPECT_EQ(hunt.report("audit a --exec jolt-sim --ticks 50")["ok"], true);

    // All that runs Jolt's AVX2 can fuse.
    const json result = hunt.report("bisect a --exec jolt-sim --against jolt-sim-alt");
    EXPECT_EQ(result["system"], "drive");
    EXPECT_THAT(result["differences"].at(0)["path"].get<std::string>(),
                testing::MatchesRegex(R"(state\.physics\.bodies\[[0-9]+\]\.(position|velocity)\..)"));
}
#endif

}  // namespace
}  // namespace lockstep::test
