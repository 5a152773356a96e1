#include <limits>

#include <gtest/gtest.h>

#include <lockstep/replay/state/text.hpp>

#include "fixture.hpp"

namespace lockstep {
namespace {

template <class State>
std::string state_text(const State& state) {
    const Snapshot snapshot = test::snapshot_from(state);
    return to_text(snapshot.fields());
}

TEST(StateText, ScalarsReadAsPeopleWriteThem) {
    const Snapshot snapshot = test::snapshot_from(test::EveryKind{});
    const std::map<std::string, std::string> expected{{"alive", "true"},
                                                      {"small", "-3"},
                                                      {"large", "18446744073709551615"},
                                                      {"single", "0.1 (0x3dcccccd)"},
                                                      {"wide", "-0.0 (0x8000000000000000)"},
                                                      {"speed", "1.5"},
                                                      {"facing", "90"},
                                                      {"look", "barrel"},
                                                      {"target", "#118/2"},
                                                      {"stance", "prone"},
                                                      {"pair", "[1, 2]"},
                                                      {"timer", "none"}};
    for (const auto& [path, text] : expected) EXPECT_EQ(to_text(snapshot.fields().find(path).value()), text);
    EXPECT_EQ(to_text(Entity{118, 1}), "#118");
    EXPECT_EQ(to_text(Entity{}), "none");
    EXPECT_EQ(state_text(std::numeric_limits<float>::quiet_NaN()), "NaN (0x7fc00000)");
    EXPECT_EQ(state_text(Name::from_id(0xabc)), "0x00000abc");
}

TEST(StateText, TextCannotCommandATerminal) {
    EXPECT_EQ(state_text(std::string("\u00e9\n\x1b\xc2\x9b\xff\\")), "\"\u00e9\\n\\u001b\\u009b\\xff\\\\\"");
}

TEST(StateText, LongContainersAreAbbreviated) {
    EXPECT_EQ(state_text(std::vector<std::int32_t>(1000, 1000000000)),
              "[1000000000, 1000000000, 1000000000, 1000000000, 1000000000, ... 995 more]");
}

}  // namespace
}  // namespace lockstep
