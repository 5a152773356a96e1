#include <gtest/gtest.h>

#include <lockstep/editor/wires.hpp>
#include <lockstep/sim/base/error.hpp>

namespace lockstep::editor {
namespace {

constexpr const char* wired_levels = R"([level.yard]
wires = [
    { from = "barrel", on = "Died", spawn = "raider", count = 4, delay = 30 },  # the ambush
    { from = "plate", on = "TriggerEntered", to = "gate", send = "Damage", with.points = 5, once = true },
]

[level.night]
base = "yard"
)";

class Wires : public testing::Test {
public:
    std::string saved() const { return document.files().at("levels.toml"); }
    WireLink link(std::size_t index) const { return wires.wire(index).value_or(WireLink{}); }

    Document document{ContentFiles{{"levels.toml", wired_levels}}};
    LevelEditor yard{document, "yard"};
    WireEditor wires{document, yard};
};

TEST_F(Wires, AreReadWithTheirDefaults) {
    EXPECT_EQ(link(0), (WireLink{"barrel", "Died", "barrel", {WireVerb::spawn, "raider"}, 30, false}));
    EXPECT_EQ(link(1), (WireLink{"plate", "TriggerEntered", "gate", {WireVerb::send, "Damage"}, 0, true}));
}

TEST_F(Wires, EveryVerbSurvivesASaveAndIsOneStep) {
    for (const WireVerb verb : {WireVerb::send, WireVerb::set, WireVerb::state, WireVerb::clear,
                                WireVerb::spawn, WireVerb::destroy}) {
        const WireLink made{"a \"b\"", "Used", "c", {verb, verb == WireVerb::destroy ? "" : "Door"}, 7, true};
        wires.connect(made);
        Document reopened(document.files());
        LevelEditor level(reopened, "yard");
        EXPECT_EQ(WireEditor(reopened, level).wire(2), made) << saved();
        document.undo();
        EXPECT_EQ(saved(), wired_levels);
    }
}

TEST_F(Wires, ADragOfTheDelayIsOneStepAndChangesNothingElse) {
    WireLink now = link(0);
    for (now.delay = 31; now.delay <= 45; ++now.delay) wires.update(0, now, 1);
    std::string expected = wired_levels;
    EXPECT_EQ(saved(), expected.replace(expected.find("30"), 2, "45"));
    document.undo();
    EXPECT_EQ(saved(), wired_levels);
}

TEST_F(Wires, ANewEffectDropsTheOldOnesValues) {
    wires.update(0, {"barrel", "Died", "barrel", {WireVerb::destroy, ""}});
    wires.update(1, {"plate", "TriggerEntered", "gate", {WireVerb::send, "Used"}});
    for (const char* gone : {"spawn", "count", "delay", "with", "once"})
        EXPECT_EQ(saved().find(gone), std::string::npos) << saved();
    EXPECT_EQ(link(0).effect.verb, WireVerb::destroy);
}

TEST_F(Wires, ANewSourceLeavesTheTargetAlone) {
    WireLink now = link(0);
    now.from = "plate";
    wires.update(0, now);
    EXPECT_EQ(link(0), now);
}

TEST_F(Wires, DeletingOneKeepsTheOthersIndices) {
    wires.disconnect(0);
    EXPECT_EQ(wires.wires().size(), 1U);
    EXPECT_EQ(link(1).from, "plate");
    EXPECT_THROW(wires.disconnect(0), Error);
}

TEST_F(Wires, InheritedOnesAreCopiedBeforeAChange) {
    LevelEditor night(document, "night");
    WireEditor own(document, night);
    own.disconnect(1);
    EXPECT_EQ(own.wires().size(), 1U);
    EXPECT_EQ(wires.wires().size(), 2U);
    document.undo();
    EXPECT_EQ(saved(), wired_levels);
}

TEST_F(Wires, AnIncompleteOneIsRefused) {
    EXPECT_THROW(wires.connect({"", "Died", "b"}), Error);
    EXPECT_THROW(wires.connect({"a", "", "b"}), Error);
    EXPECT_THROW(wires.connect({"a", "Died", "b", {}, WireEditor::longest_delay + 1}), Error);
    EXPECT_THROW(wires.update(0, {"a", "Died", "b", {WireVerb::state, ""}}), Error);
    EXPECT_EQ(saved(), wired_levels);
    EXPECT_EQ(document.undo_label(), "");
}

TEST(WireArrangement, RunsFromLeftToRightAndSurvivesLoops) {
    std::map<std::size_t, WireLink> links;
    for (const std::string ends : {"bc", "ab", "ac", "dc", "xy", "yx", "zz"})
        links.emplace(links.size(), WireLink{ends.substr(0, 1), "Used", ends.substr(1)});
    const std::vector<WireColumns> groups = arrange_wires(links);
    ASSERT_EQ(groups.size(), 3U);
    EXPECT_EQ(groups[0], (WireColumns{{"a", "d"}, {"b"}, {"c"}}));
    EXPECT_EQ(groups[1], (WireColumns{{"x"}, {"y"}}));
    EXPECT_EQ(groups[2], WireColumns(1, {"z"}));
}

}  // namespace
}  // namespace lockstep::editor
