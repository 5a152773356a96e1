#include <gmock/gmock.h>

#include <lockstep/replay/replay.hpp>

#include "support/display.hpp"

namespace lockstep::test {
namespace {

using testing::HasSubstr;

/// Records 100 ticks of Outpost.
std::string record_match(const std::filesystem::path& path, const std::vector<std::string>& options = {}) {
    std::vector<std::string> words{LOCKSTEP_REPLAYCLI, "record", "outpost", "--ticks", "100", "-o", path};
    words.insert(words.end(), options.begin(), options.end());
    Program recorder(words);
    EXPECT_EQ(recorder.wait(), 0) << recorder.err();
    return path;
}

class ViewWindow : public testing::Test {
protected:
    void SetUp() override {
        LOCKSTEP_SKIP_WITHOUT_DISPLAY();
        display_.emplace();
        match_ = record_match(folder_ / "100%s##.replay", {"--marker", "70=%n%s", "--name", "%n"});
    }

    Program& view(std::vector<std::string> options) {
        options.insert(options.begin(), {LOCKSTEP_REPLAYCLI, "view", match_, "--paused"});
        return display_->start(options, "tick .* Lockstep viewer");
    }

    /// Does something with xdotool, and waits for the title to show `outcome`.
    testing::AssertionResult leads_to(const std::vector<std::string>& action, const std::string& outcome) {
        display_->xdotool(action);
        if (display_->wait_for_title(outcome)) return testing::AssertionSuccess();
        return testing::AssertionFailure() << "the title is " << display_->title();
    }

    TempDir folder_;
    std::optional<Display> display_;
    std::string match_;
};

TEST_F(ViewWindow, StepsScrubsPlaysBothWaysAndQuits) {
    Program& viewer = view({"--tick", "20"});
    ASSERT_TRUE(display_->wait_for_title("100%s##.replay - tick 20 - paused"));
    ASSERT_TRUE(leads_to({"key", "Right"}, "tick 21 - paused"));
    ASSERT_TRUE(leads_to({"key", "Left", "Left"}, "tick 19 - paused"));
    ASSERT_TRUE(leads_to({"mousemove", "640", "668", "mousedown", "1"}, "tick 50 - paused"));
    ASSERT_TRUE(leads_to({"mousemove", "138", "500", "mouseup", "1"}, "tick 10 - paused"));
    ASSERT_TRUE(leads_to({"key", "r"}, "tick 0 - paused"));
    ASSERT_TRUE(leads_to({"key", "n"}, "tick 70 - paused"));
    ASSERT_TRUE(leads_to({"key", "Up", "Up", "space"}, "tick 100 - paused"));
    display_->xdotool({"key", "q"});
    EXPECT_EQ(viewer.wait(), 0);
    EXPECT_EQ(viewer.err(), "");
}

TEST_F(ViewWindow, AClickSelectsTheEntityUnderIt) {
    view({});
    ASSERT_TRUE(leads_to({"key", "t", "mousemove", "450", "227", "click", "1"}, " #"));
    EXPECT_TRUE(leads_to({"key", "Escape"}, "paused - Lockstep"));
}

TEST_F(ViewWindow, OneKeyGoesToTheFirstDifference) {
    const std::string control = Replay(match_).header().controls.front().name;
    write_file(folder_ / "input.csv", "tick,player," + control + "\n40,0,100\n");
    write_file(folder_ / "rest.csv", "tick,player," + control + "\n40,0,0\n");
    match_ = record_match(folder_ / "rest.replay", {"--inputs", folder_ / "rest.csv"});
    view({record_match(folder_ / "other.replay", {"--inputs", folder_ / "input.csv"})});
    // Until the background pass has come that far, the key finds nothing.
    EXPECT_TRUE(eventually([&] {
        display_->xdotool({"key", "d"});
        return display_->title().find("tick 41 - paused") != std::string::npos;
    }));
}

TEST_F(ViewWindow, ABranchIsSavedBesideExistingFilesAndVerifies) {
    write_file(folder_ / "100%s##.branch-1.replay", "precious");
    Program& viewer = view({"--tick", "30"});
    ASSERT_TRUE(display_->wait_for_title("tick 30 - paused"));
    ASSERT_TRUE(leads_to({"key", "c", "keydown", "d"}, "in control"));
    display_->xdotool({"mousemove", "300", "300", "click", "3"});
    const auto tick_in = [](const std::string& title) {
        const std::size_t place = title.find("tick ");
        return place == std::string::npos ? 0 : std::stoi(title.substr(place + 5));
    };
    const int goal = std::max(50, tick_in(display_->title()) + 12);
    ASSERT_TRUE(display_->wait_for_title([&](const std::string& title) { return tick_in(title) >= goal; }));
    ASSERT_TRUE(leads_to({"keyup", "d", "key", "Escape"}, "branch paused"));
    ASSERT_TRUE(leads_to({"key", "Return"}, "tick 30 - paused"));
    display_->xdotool({"key", "q"});
    EXPECT_EQ(viewer.wait(), 0);

    const std::string saved = folder_ / "100%s##.branch-2.replay";
    EXPECT_THAT(viewer.out(), HasSubstr(saved));
    EXPECT_EQ(read_file(folder_ / "100%s##.branch-1.replay"), "precious");
    EXPECT_EQ(Replay(saved).hash(30), Replay(match_).hash(30));
    EXPECT_NE(Replay(saved).hash(50), Replay(match_).hash(50));
    EXPECT_EQ(Program({LOCKSTEP_REPLAYCLI, "verify", saved}).wait(), 0);
    const Replay branch(saved);
    std::uint32_t commands = 0;
    for (Tick tick = 30; tick < branch.last_tick(); ++tick) commands += branch.input(tick).command_count();
    EXPECT_EQ(commands, 1U);
}

TEST_F(ViewWindow, AnInterruptSavesTheBranchOfAGameInAnotherProcess) {
    Program& viewer = view({"--tick", "30", "--exec", "'" LOCKSTEP_REPLAYCLI "' serve outpost"});
    ASSERT_TRUE(display_->wait_for_title("tick 30 - paused"));
    ASSERT_TRUE(leads_to({"key", "c"}, "in control"));
    viewer.signal(SIGTERM);
    ASSERT_EQ(viewer.wait(), 0) << viewer.err();
    const std::string saved = folder_ / "100%s##.branch-1.replay";
    EXPECT_EQ(Replay(saved).hash(30), Replay(match_).hash(30));
    EXPECT_EQ(Program({LOCKSTEP_REPLAYCLI, "verify", saved}).wait(), 0);
}

TEST_F(ViewWindow, PaintedInputIsSavedAsANewReplayOnQuitting) {
    const std::string original = read_file(match_);
    Program& viewer = view({"--tick", "100"});
    ASSERT_TRUE(display_->wait_for_title("tick 100 - paused"));
    ASSERT_TRUE(leads_to({"key", "e", "Right"}, "(edited) - tick 101 - paused"));
    ASSERT_TRUE(leads_to({"key", "ctrl+z"}, ".replay - tick 100 - paused"));
    ASSERT_TRUE(leads_to({"key", "Home"}, "tick 0 - paused"));
    // The row of `use`, from tick 2 to tick 6.
    ASSERT_TRUE(
        leads_to({"mousemove", "297", "544", "mousedown", "1", "mousemove", "481", "544", "mouseup", "1"},
                 "(edited)"));
    ASSERT_TRUE(leads_to({"key", "Right"}, "tick 1 - paused"));
    display_->xdotool({"key", "q"});
    ASSERT_EQ(viewer.wait(), 0) << viewer.err();
    EXPECT_EQ(read_file(match_), original);
    const std::string saved = folder_ / "100%s##.edit-1.replay";
    for (Tick tick = 2; tick <= 6; ++tick) EXPECT_EQ(Replay(saved).input(tick).values(0)[4], 1) << tick;
    EXPECT_EQ(Program({LOCKSTEP_REPLAYCLI, "verify", saved}).wait(), 0);
}

TEST_F(ViewWindow, ARangeIsExportedAsACaseAndABookmarkIsKept) {
    Program& viewer = view({"--tick", "20"});
    ASSERT_TRUE(display_->wait_for_title("tick 20 - paused"));
    ASSERT_TRUE(leads_to({"key", "i", "n"}, "tick 70 - paused"));
    ASSERT_TRUE(leads_to({"key", "o", "Right"}, "tick 71 - paused"));
    ASSERT_TRUE(leads_to({"mousemove", "360", "476", "click", "1", "key", "Right"}, "tick 72 - paused"));
    const std::string test = folder_ / "100%s##.20-70.case.toml";
    ASSERT_TRUE(eventually([&] { return std::filesystem::exists(test); }));
    display_->xdotool({"key", "b"});
    EXPECT_TRUE(eventually([&] { return Replay(match_).markers().back() == Marker{72, "bookmark", ""}; }));
    viewer.signal(SIGTERM);
    EXPECT_EQ(viewer.wait(), 0);
    EXPECT_EQ(Program({LOCKSTEP_REPLAYCLI, "test", test}).wait(), 0);
}

TEST(ViewCommand, WithNoDisplayItPointsToXvfbRun) {
    const TempDir folder;
    Program viewer(
        {"env", "-u", "DISPLAY", LOCKSTEP_REPLAYCLI, "view", record_match(folder / "match.replay")});
    EXPECT_EQ(viewer.wait(), 2);
    EXPECT_THAT(viewer.err(), HasSubstr("xvfb-run"));
}

}  // namespace
}  // namespace lockstep::test
