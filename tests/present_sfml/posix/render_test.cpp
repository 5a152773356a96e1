#include <SFML/Graphics/Image.hpp>
#include <gmock/gmock.h>

#include <lockstep/present/sfml/versions.hpp>

#include "support/display.hpp"

namespace lockstep::test {
namespace {

using testing::HasSubstr;

class RenderCommand : public testing::Test {
protected:
    void SetUp() override {
        LOCKSTEP_SKIP_WITHOUT_DISPLAY();
        environment_ = {display_.emplace().variable()};
        ASSERT_EQ(
            Program({LOCKSTEP_REPLAYCLI, "record", "outpost", "--ticks", "30", "-o", folder_ / "a.replay"})
                .wait(),
            0);
    }

    int render(const std::string& output, const std::vector<std::string>& options = {}) {
        std::vector<std::string> words{"env"};
        words.insert(words.end(), environment_.begin(), environment_.end());
        words.insert(words.end(), {LOCKSTEP_REPLAYCLI, "render", folder_ / "a.replay", "--size", "161x90",
                                   "-o", folder_ / output});
        words.insert(words.end(), options.begin(), options.end());
        Program program(words);
        const int status = program.wait();
        said_ = program.err();
        return status;
    }

    TempDir folder_;
    std::optional<Display> display_;
    std::vector<std::string> environment_;
    std::string said_;
};

TEST_F(RenderCommand, WritesAPngInTheLooksGiven) {
    std::filesystem::create_directory(folder_ / "looks");
    write_file(folder_ / "looks/things.toml", "ground = \"#0000ff\"\n");
    ASSERT_EQ(render("a.png", {"--tick", "9", "--at", "-900,900", "--looks", folder_ / "looks"}), 0) << said_;
    EXPECT_EQ(said_, "");
    sf::Image image;
    ASSERT_TRUE(image.loadFromFile(folder_ / "a.png"));
    EXPECT_EQ(image.getSize(), sf::Vector2u(161, 90));
    EXPECT_GT(present::pixel_at(image, sf::Vector2u(150, 85)).b,
              present::pixel_at(image, sf::Vector2u(150, 85)).g + 150);
}

TEST_F(RenderCommand, AVideoSoundsWhereThereAreShotsAndNowhereElse) {
    write_file(folder_ / "fire.csv", "tick,player,fire\n15,0,1\n");
    ASSERT_EQ(Program({LOCKSTEP_REPLAYCLI, "record", "outpost", "--level", "mission", "--ticks", "30",
                       "--inputs", folder_ / "fire.csv", "-o", folder_ / "a.replay"})
                  .wait(),
              0);
    ASSERT_EQ(render("a.mp4"), 0) << said_;
    const auto peak_decibels = [&](const std::string& from) {
        Program meter({"ffmpeg", "-ss", from, "-t", "0.8", "-i", folder_ / "a.mp4", "-af", "volumedetect",
                       "-f", "null", "-"});
        meter.wait();
        const std::string said = meter.err();
        return std::stod(said.substr(said.find("max_volume:") + 11));
    };
    EXPECT_LT(peak_decibels("0"), -80);
    EXPECT_GT(peak_decibels("1"), -20);
}

TEST_F(RenderCommand, AGifIsNoFasterThanBrowsersPlay) {
    ASSERT_EQ(render("a.gif", {"--to", "15", "--fps", "120"}), 0) << said_;
    Program probe({"ffprobe", "-count_frames", "-show_streams", folder_ / "a.gif"});
    probe.wait();
    EXPECT_THAT(probe.out(), HasSubstr("nb_read_frames=51\n"));
}

TEST_F(RenderCommand, AVideoHasAFrameForEachMoment) {
    if (Program({"ffprobe", "-version"}).wait() != 0) GTEST_SKIP() << "this needs ffmpeg";
    for (const std::string name : {"it's $a.gif", "a.mp4"}) {
        ASSERT_EQ(render(name, {"--from", "10", "--to", "25", "--fps", "10"}), 0) << said_;
        Program probe({"ffprobe", "-count_frames", "-show_streams", folder_ / name});
        probe.wait();
        EXPECT_THAT(probe.out(), HasSubstr("nb_read_frames=11\n"));
    }
}

TEST_F(RenderCommand, AMissingOrFailingFfmpegLeavesTheEarlierFile) {
    write_file(folder_ / "a.mp4", "sizeftyp earlier");
    environment_.push_back("PATH=" + folder_.path().string());
    EXPECT_EQ(render("a.mp4"), 2);
    EXPECT_THAT(said_, HasSubstr("needs ffmpeg"));
    write_file(folder_ / "ffmpeg", "#!/bin/sh\necho planted >&2\nexit 1\n");
    std::filesystem::permissions(folder_ / "ffmpeg", std::filesystem::perms::owner_all);
    EXPECT_EQ(render("a.mp4"), 2);
    EXPECT_THAT(said_, HasSubstr("planted"));
    EXPECT_EQ(read_file(folder_ / "a.mp4"), "sizeftyp earlier");
}

TEST_F(RenderCommand, NoUsableDisplayMentionsXvfbRun) {
    // A screen that our own server lacks cannot be opened, and cannot be anyone else's.
    for (const std::string& variable : {std::string("DISPLAY="), display_->variable() + ".7"}) {
        environment_ = {variable};
        EXPECT_EQ(render("a.png"), 2);
        EXPECT_THAT(said_, HasSubstr("xvfb-run"));
    }
    EXPECT_FALSE(std::filesystem::exists(folder_ / "a.png"));
}

TEST_F(RenderCommand, RefusesOptionsThatDoNotFit) {
    const auto refusal = [&](const std::string& output, const std::vector<std::string>& options) {
        EXPECT_EQ(render(output, options), 2);
        return said_;
    };
    EXPECT_THAT(refusal("a.txt", {}), HasSubstr(".png"));
    EXPECT_THAT(refusal("a.png", {"--from", "1"}), HasSubstr("one --tick"));
    EXPECT_THAT(refusal("a.gif", {"--from", "9", "--to", "3"}), HasSubstr("after --to"));
    EXPECT_THAT(refusal("a.png", {"--at", "3"}), HasSubstr("two numbers"));
    EXPECT_THAT(refusal("a.png", {"--span", "nan"}), HasSubstr("metres"));
    EXPECT_THAT(refusal("a.png", {"--player", "9"}), HasSubstr("--player"));
}

}  // namespace
}  // namespace lockstep::test
