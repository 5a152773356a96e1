#include <gmock/gmock.h>

#include "support/display.hpp"

namespace lockstep::test {
namespace {

using testing::HasSubstr;
using testing::Not;

/// The middle of the view lies between the player and the door.
constexpr const char* yard = R"(# Nothing opens the gate yet.
[level.yard]
settings.squad_size = 0
spawn_points = [{ name = "player", at = [-3, 0] }]
place = [{ resource = "door", name = "gate", at = [3, 0], heading = 90 }]
)";

constexpr const char* door_wide_open = R"("angle": 90,)";

class EditWindow : public testing::Test {
protected:
    void SetUp() override {
        LOCKSTEP_SKIP_WITHOUT_DISPLAY();
        display_.emplace();
        std::filesystem::copy(LOCKSTEP_OUTPOST_CONTENT, content_, std::filesystem::copy_options::recursive);
        write_file(content_ / "yard.toml", yard);
    }

    Program& edit() {
        return display_->start(
            {LOCKSTEP_REPLAYCLI, "edit", "outpost", "--content", content_, "--level", "yard"},
            "Lockstep editor");
    }

    testing::AssertionResult shows(const std::string& outcome) {
        if (display_->wait_for_title(outcome)) return testing::AssertionSuccess();
        return testing::AssertionFailure() << "the title is " << display_->title();
    }

    /// Presses a key, and waits for the title to show `outcome`.
    testing::AssertionResult press(const std::string& key, const std::string& outcome) {
        display_->xdotool({"key", key});
        return shows(outcome);
    }

    testing::AssertionResult answer(const std::string& text, const std::string& outcome) {
        display_->xdotool({"type", text});
        return press("Return", outcome);
    }

    /// The state after the player has walked east for two seconds, with no window.
    std::string state_after_walking() {
        write_file(folder_ / "walk.csv", "tick,player,move_x\n0,0,127\n");
        const std::string replay = folder_ / "walk.replay";
        Program record({LOCKSTEP_REPLAYCLI, "record", "outpost", "--content", content_, "--level", "yard",
                        "--inputs", folder_ / "walk.csv", "--ticks", "30", "-o", replay});
        EXPECT_EQ(record.wait(), 0) << record.err();
        Program dump({LOCKSTEP_REPLAYCLI, "dump", replay, "--tick", "30"});
        EXPECT_EQ(dump.wait(), 0) << dump.err();
        return dump.out();
    }

    TempDir folder_;
    std::filesystem::path content_ = folder_ / "content";
    std::optional<Display> display_;
};

TEST_F(EditWindow, ItemsAreCopiedAndPastedAndF2OpensTheSelectedOnesResource) {
    edit();
    ASSERT_TRUE(shows("yard - no problems"));
    ASSERT_TRUE(press("ctrl+a", "2 selected"));
    display_->xdotool({"key", "ctrl+c"});
    ASSERT_TRUE(press("ctrl+v", "yard (unsaved) - 2 selected"));
    ASSERT_TRUE(press("ctrl+a", "4 selected"));
    ASSERT_TRUE(press("F2", "door (unsaved)"));
    ASSERT_TRUE(press("ctrl+s", "door - "));
    EXPECT_THAT(read_file(content_ / "yard.toml"), HasSubstr("gate_2"));
}

TEST_F(EditWindow, ANewEntityIsComposedPlacedAndWiredAndOpensADoor) {
    EXPECT_THAT(state_after_walking(), Not(HasSubstr(door_wide_open)));
    Program& editor = edit();
    ASSERT_TRUE(shows("yard - no problems"));

    ASSERT_TRUE(press("ctrl+n", "New entity"));
    ASSERT_TRUE(answer("pad", "pad (unsaved) - no problems"));
    // Part of a name is enough: these are Collider and CollisionReport.
    for (const char* element : {"llid", "nRep"}) {
        ASSERT_TRUE(press("ctrl+e", "Add element"));
        ASSERT_TRUE(answer(element, "no problems"));
    }
    ASSERT_TRUE(press("F1", "yard (unsaved)"));
    ASSERT_TRUE(press("ctrl+p", "Place"));
    ASSERT_TRUE(answer("pad", "no problems"));
    ASSERT_TRUE(press("space", "1 selected"));

    display_->xdotool({"key", "F3"});
    ASSERT_TRUE(press("ctrl+l", "On which event?"));
    ASSERT_TRUE(answer("Collision", "Wire to"));
    ASSERT_TRUE(answer("gate", "Do what?"));
    ASSERT_TRUE(answer("enter", "Enter state"));
    ASSERT_TRUE(answer("open", "no problems"));
    ASSERT_TRUE(press("ctrl+s", "yard - 1 selected"));
    display_->xdotool({"key", "ctrl+q"});
    EXPECT_EQ(editor.wait(), 0) << editor.err();

    EXPECT_THAT(read_file(content_ / "yard.toml"), HasSubstr("# Nothing opens the gate yet."));
    EXPECT_THAT(state_after_walking(), HasSubstr(door_wide_open));
}

TEST_F(EditWindow, ARunIsPlayedAgainAfterAnEditWhichSurvivesASignal) {
    Program& first = edit();
    ASSERT_TRUE(press("F5", "playing"));
    ASSERT_TRUE(display_->wait_for_title(
        [](const std::string& title) { return title.find("tick 0") == std::string::npos; }));
    ASSERT_TRUE(press("Escape", "no problems"));
    ASSERT_TRUE(press("ctrl+a", "2 selected"));
    ASSERT_TRUE(press("Up", "the last run differs"));
    ASSERT_TRUE(press("ctrl+z", "the last run is the same"));
    ASSERT_TRUE(press("ctrl+y", "(unsaved)"));
    ASSERT_TRUE(press("ctrl+q", "Unsaved edits"));
    first.signal(SIGTERM);
    EXPECT_EQ(first.wait(), 0) << first.err();
    EXPECT_EQ(read_file(content_ / "yard.toml"), yard);

    Program& second = edit();
    ASSERT_TRUE(shows("Recover edits"));
    ASSERT_TRUE(press("r", "yard (unsaved)"));
    write_file(content_ / "yard.toml", std::string(yard) + "# From elsewhere.\n");
    ASSERT_TRUE(press("ctrl+s", "Changed on disk"));
    ASSERT_TRUE(press("o", "yard - no problems"));
    display_->xdotool({"key", "ctrl+q"});
    EXPECT_EQ(second.wait(), 0) << second.err();
    EXPECT_THAT(read_file(content_ / "yard.toml"), HasSubstr("[3, 0.5]"));
}

TEST_F(EditWindow, AFileThatIsNotTomlIsMendedInPlace) {
    write_file(content_ / "yard.toml", std::string(yard) + "[oops\n");
    edit();
    ASSERT_TRUE(shows("1 problem"));
    ASSERT_TRUE(press("F4", "yard.toml"));
    display_->xdotool({"type", "#"});
    ASSERT_TRUE(press("ctrl+Return", "no problems"));
    ASSERT_TRUE(press("ctrl+s", "yard - no problems"));
    ASSERT_TRUE(press("ctrl+shift+Delete", "mission (unsaved)"));
    EXPECT_EQ(read_file(content_ / "yard.toml"), std::string(yard) + "#[oops\n");
}

TEST(EditCommand, SaysWhyItCannotStart) {
    const TempDir folder;
    const auto refusal = [&](std::vector<std::string> words) {
        words.insert(words.begin(),
                     {"env", "-u", "DISPLAY", LOCKSTEP_REPLAYCLI, "edit", "--content", folder / "new"});
        Program editor(words);
        EXPECT_EQ(editor.wait(), 2);
        return editor.err();
    };
    EXPECT_THAT(refusal({"outpost"}), HasSubstr("xvfb-run"));
    EXPECT_THAT(refusal({"minimal"}), HasSubstr("not built on World"));
    EXPECT_THAT(refusal({"--exec", "true"}), HasSubstr("lockstep::cli"));
    EXPECT_FALSE(std::filesystem::exists(folder / "new"));
}

}  // namespace
}  // namespace lockstep::test
