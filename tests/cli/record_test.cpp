#include <lockstep/replay/replay.hpp>

#include "cli/tool.hpp"

namespace lockstep::test {
namespace {

using CliRecord = Tool;

TEST_F(CliRecord, DefaultsToOneMinuteOfOneBotOnSeedZero) {
    EXPECT_THAT(output_of({"record", "tally", "-o", "a"}), HasSubstr("900 ticks (1:00.00)"));
    const Replay replay("a");
    EXPECT_EQ(replay.header().setup, (lockstep::Setup{.seed = 0, .level = "flat", .players = 1}));
    EXPECT_THAT(replay.keyframe_ticks(), testing::IsSupersetOf({450, 900}));
}

TEST_F(CliRecord, TheSeedDecidesWhatBotsDo) {
    record("a", {"--seed", "1"});
    record("b", {"--seed", "1"});
    record("c", {"--seed", "2"});
    EXPECT_EQ(read_file("a"), read_file("b"));
    EXPECT_NE(output_of({"inputs", "a"}), output_of({"inputs", "c"}));
}

TEST_F(CliRecord, TheCsvGivesPlayersAndTicksUnlessTheyAreNamed) {
    write_file("in.csv", "tick,player,push,twice,mood\n0,0,1,0,x\n9,2,-1,1,y\n");
    const Outcome outcome = call({"record", "tally", "--inputs", "in.csv", "-o", "a", "--json"});
    EXPECT_THAT(outcome.out, HasSubstr(R"("ticks":10,"players":3)"));
    EXPECT_THAT(outcome.err, HasSubstr("mood"));
    EXPECT_THAT(output_of({"dump", "a", "--json"}), HasSubstr(R"("total":8)"));
    EXPECT_THAT(
        call({"record", "tally", "--inputs", "in.csv", "--ticks", "4", "--players", "4", "-o", "a", "--json"})
            .out,
        HasSubstr(R"("ticks":4,"players":4)"));
    EXPECT_THAT(refusal_of({"record", "tally", "--inputs", "in.csv", "--players", "2", "-o", "a"}),
                HasSubstr("in.csv"));
}

TEST_F(CliRecord, PrintedInputsRecordTheSameMatchAgain) {
    record("a", {"--players", "3"});
    for (const Words& words : {Words{"inputs", "a"}, Words{"inputs", "a", "--every-tick"}}) {
        write_file("in.csv", output_of(words));
        output_of({"record", "tally", "--inputs", "in.csv", "-o", "b"});
        EXPECT_EQ(output_of({"hashes", "a"}), output_of({"hashes", "b"}));
    }
}

TEST_F(CliRecord, KeyframeSecondsMayBeDecimalOrZero) {
    record("a", {"--keyframes", "2.4"});
    EXPECT_THAT(Replay("a").keyframe_ticks(), testing::IsSupersetOf({36, 72}));
    record("a", {"--keyframes", ".00000001"});
    EXPECT_GE(Replay("a").keyframe_ticks().size(), 100U);
    record("a", {"--keyframes", "0"});
    EXPECT_TRUE(Replay("a").keyframe_ticks().empty());
}

TEST_F(CliRecord, NamesMarkersAndSettingsAreStored) {
    record("a", {"--players", "2", "--name", "A", "--name", "B", "--set", "gain=a=b", "--marker", "100=end",
                 "--marker", "0=start"});
    const Replay replay("a");
    EXPECT_EQ(replay.header().player_names, (Words{"A", "B"}));
    EXPECT_EQ(replay.header().setup.overrides.at("gain"), "a=b");
    EXPECT_EQ(replay.markers(), (std::vector<Marker>{{0, "note", "start"}, {100, "note", "end"}}));
}

TEST_F(CliRecord, NoMistakeTouchesTheOutput) {
    const std::string earlier = "tick,player,push,twice\n0,0,1,0\n";
    write_file("a", earlier);
    write_file("bad.csv", earlier + "5,0,6,0\n");
    write_file("crowd.csv", earlier + "5,4,1,0\n");
    const std::vector<Words> mistakes{{"--ticks", "0"},
                                      {"--players", "5"},
                                      {"--players", "0"},
                                      {"--keyframes", "-1"},
                                      {"--keyframes", "."},
                                      {"--set", "gain"},
                                      {"--set", "gian=1"},
                                      {"--marker", "901=late"},
                                      {"--marker", "text"},
                                      {"--marker", "1=" + std::string(70'000, 'x')},
                                      {"--name", "A", "--name", "B"},
                                      {"--content", "."},
                                      {"--inputs", "bad.csv"},
                                      {"--inputs", "crowd.csv"},
                                      {"--inputs", "missing.csv"},
                                      {"--inputs", "./a"}};
    for (Words words : mistakes) {
        words.insert(words.begin(), {"record", "tally", "-o", "a"});
        EXPECT_THAT(refusal_of(words), HasSubstr("error: "));
        EXPECT_EQ(read_file("a"), earlier);
        EXPECT_EQ(std::distance(std::filesystem::directory_iterator("."), {}), 3);
    }
}

TEST_F(CliRecord, ContentIsTheFilesBelowAFolderLessClutter) {
    games_[0].info.content = {{"built-in.toml", "x"}};
    std::filesystem::create_directories("data/levels");
    std::filesystem::create_directories("data/.git");
    for (const char* name : {".hidden", ".git/config", "a.toml~", "#a.toml#", "a.toml.bak", "A.BAK",
                             "Thumbs.db", "a.toml:Zone.Identifier"})
        write_file(std::string("data/") + name, "x");
    EXPECT_THAT(refusal_of({"record", "tally", "--content", "data", "-o", "a"}),
                HasSubstr("no content files"));
    EXPECT_THAT(refusal_of({"record", "tally", "--content", "nowhere", "-o", "a"}), HasSubstr("nowhere: "));

    write_file("data/a.toml", "1");
    write_file("data/levels/b.toml", "2");
    record("a", {"--content", "data/"});
    EXPECT_EQ(Replay("a").header().setup.content, (ContentFiles{{"a.toml", "1"}, {"levels/b.toml", "2"}}));

    std::filesystem::resize_file("data/a.toml", 33 << 20);
    EXPECT_THAT(refusal_of({"record", "tally", "--content", "data", "-o", "a"}), HasSubstr("32 MiB"));
}

TEST_F(CliRecord, AnInterruptKeepsTheEarlierFileAndWhatWasRecorded) {
    write_file("a", "earlier");
    environment_.interrupted = [asked = 0]() mutable { return ++asked == 31; };
    EXPECT_THAT(refusal_of({"record", "tally", "-o", "a", "--force"}), HasSubstr("interrupted"));
    EXPECT_EQ(read_file("a"), "earlier");
    EXPECT_THAT(call({"verify", "a.unfinished"}).out, HasSubstr("ok, 29 ticks"));
}

TEST_F(CliRecord, AnInterruptWhileCompactingSaysWhereTheMatchIs) {
    environment_.interrupted = [asked = 0]() mutable { return ++asked == 902; };
    EXPECT_THAT(refusal_of({"record", "tally", "-o", "a"}), HasSubstr("a.unfinished"));
    EXPECT_THAT(call({"verify", "a.unfinished"}).out, HasSubstr("ok, 900 ticks"));
}

}  // namespace
}  // namespace lockstep::test
