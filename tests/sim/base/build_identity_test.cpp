#include <gmock/gmock.h>

#include <lockstep/sim/game.hpp>

namespace lockstep::test {
namespace {

TEST(BuildIdentity, NamesTheCallersCompilerAndTheProgram) {
    EXPECT_THAT(GameInfo().build, testing::HasSubstr(LOCKSTEP_COMPILER));
    EXPECT_THAT(build_identity("Other 1.0"), testing::HasSubstr(", Other 1.0, "));
#ifdef __ELF__
    EXPECT_THAT(build_identity(), testing::ContainsRegex(", id [0-9a-f]{12}"));
#endif
}

TEST(BuildIdentity, AToolchainIsAllButTheProgramsId) {
    EXPECT_TRUE(same_toolchain("lockstep 0.1.0, GNU 12.2.0, Linux x86_64",
                               "lockstep 0.1.0, GNU 12.2.0, Linux x86_64, id 0123456789ab"));
    EXPECT_FALSE(same_toolchain(build_identity("GNU 12.2.0"), build_identity("Clang 19.1.7")));
}

TEST(BuildIdentity, APartThatIsNotListedCountsAsTheFirstRevision) {
    EXPECT_EQ(revision_changes({{"physics", {2}}}, {{"physics", {2}}, {"economy", {2}}}).size(), 1U);
    EXPECT_TRUE(revision_changes({{"physics", {2}}}, {{"physics", {2}}, {"scripts", {2}}}).empty());
    EXPECT_TRUE(revision_changes({}, {{"paths", {1}}}).empty());
    EXPECT_EQ(to_text(revision_changes({}, {{"paths", {2, "corners are cut"}}}).at(0)),
              "paths was revision 1 and is 2: corners are cut");
}

}  // namespace
}  // namespace lockstep::test
