#include <gtest/gtest.h>

#include <lockstep/editor/datum.hpp>

namespace lockstep::editor {
namespace {

TEST(Datum, ANumberIsAsShortAsItWasTyped) { EXPECT_EQ(Datum::number(0.1_fx).text, "0.1"); }

TEST(Datum, APathReadsAsInAnOverride) {
    EXPECT_EQ(to_text(Path{"level", "arena", "place"} / std::size_t{3} / "at"), "level.arena.place[3].at");
}

}  // namespace
}  // namespace lockstep::editor
