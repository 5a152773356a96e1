#ifdef LOCKSTEP_WITH_SFML

#include <gmock/gmock.h>
#include <outpost/game.hpp>
#include <outpost/players.hpp>

#include <lockstep/replay/verify.hpp>
#include <lockstep/sim/fields.hpp>

#include "support/display.hpp"

namespace lockstep::play {
namespace {

Tick tick_in_title(const std::string& title) {
    const std::size_t place = title.find("tick ");
    return place == std::string::npos ? 0 : static_cast<Tick>(std::stoul(title.substr(place + 5)));
}

bool let_ticks_pass(test::Display& display) {
    const Tick goal = tick_in_title(display.title()) + 12;
    return display.wait_for_title([&](const std::string& title) { return tick_in_title(title) >= goal; });
}

TEST(PlayWindow, AMatchOfNoTicksReplacesNoFile) {
    LOCKSTEP_SKIP_WITHOUT_DISPLAY();
    const test::TempDir folder;
    test::write_file(folder / "match", "earlier");
    const test::Display display;
    const std::string game = "kill $PPID; exec '" LOCKSTEP_REPLAYCLI "' serve outpost";
    test::Program play({"env", display.variable(), LOCKSTEP_REPLAYCLI, "play", "-o", folder / "match",
                        "--force", "--exec", game});
    EXPECT_EQ(play.wait(), 2) << play.err();
    EXPECT_EQ(test::read_file(folder / "match"), "earlier");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

TEST(PlayWindow, RecordsTheKeysAndTheMouseUnderANewName) {
    LOCKSTEP_SKIP_WITHOUT_DISPLAY();
    const test::TempDir folder;
    test::write_file(folder / "outpost-1.replay", "earlier");
    test::Display display;
    test::Program& play =
        display.start({"env", "-C", folder.path(), LOCKSTEP_REPLAYCLI, "play", "outpost", "--players", "2"},
                      "outpost - tick");
    display.xdotool({"mousemove", "20", "200", "key", "e", "keydown", "d", "keydown", "Up", "click", "3"});
    ASSERT_TRUE(let_ticks_pass(display));
    display.xdotool({"key", "p"});
    ASSERT_TRUE(display.wait_for_title("paused"));
    const Tick paused_at = tick_in_title(display.title());
    display.xdotool({"key", "Escape"});
    ASSERT_EQ(play.wait(), 0) << play.err();
    EXPECT_EQ(play.err(), "");

    EXPECT_EQ(test::read_file(folder / "outpost-1.replay"), "earlier");
    const Replay replay(folder / "outpost-2.replay");
    EXPECT_EQ(replay.last_tick(), paused_at);
    EXPECT_TRUE(verify(replay, outpost::game()).ok());
    int uses = 0;
    for (Tick tick = 0; tick < paused_at; ++tick) uses += replay.input(tick).get<outpost::Pad>(0).use ? 1 : 0;
    EXPECT_GE(uses, 1);
    std::vector<outpost::Task> orders;
    for (Tick tick = 0; tick < paused_at; ++tick) {
        const TickInput input = replay.input(tick);
        if (input.command_count() != 0)
            orders.push_back(from_bytes<outpost::Order>(input.command(0).bytes).kind);
    }
    EXPECT_THAT(orders, testing::ElementsAre(outpost::Task::move));
    const TickInput last = replay.input(paused_at - 1);
    const auto points_west = testing::AllOf(testing::Gt(16384), testing::Lt(49152));
    EXPECT_THAT(last.values(0), testing::ElementsAre(127, 0, points_west, 0, 0));
    EXPECT_THAT(last.values(1), testing::ElementsAre(0, 127, 16384, 0, 0));
}

TEST(PlayWindow, PlaysAGameInAnotherProcessForAGivenLength) {
    LOCKSTEP_SKIP_WITHOUT_DISPLAY();
    const test::TempDir folder;
    test::Display display;
    test::Program& play = display.start(
        {LOCKSTEP_REPLAYCLI, "play", "--exec", std::string("'" LOCKSTEP_REPLAYCLI "' serve outpost"),
         "--ticks", "45", "--top-down", "-o", folder / "match.replay"},
        "outpost - tick");
    ASSERT_EQ(play.wait(), 0) << play.err();
    const Replay replay(folder / "match.replay");
    EXPECT_EQ(replay.ticks(), 45U);
    EXPECT_TRUE(verify(replay, outpost::game()).ok());
}

#ifdef LOCKSTEP_WITH_ART
TEST(PlayWindow, FrontiersMenuStartsAMatchAgainstABotAndComesBack) {
    LOCKSTEP_SKIP_WITHOUT_DISPLAY();
    const test::TempDir folder;
    test::Display display;
    test::Program& frontier = display.start({"env", "-C", folder.path(), LOCKSTEP_FRONTIER}, "^FRONTIER$");
    display.xdotool({"key", "Return", "key", "Return"});
    display.turn_to("frontier - tick");
    ASSERT_TRUE(let_ticks_pass(display));
    display.xdotool({"key", "Escape"});
    display.turn_to("^FRONTIER$");
    display.xdotool({"key", "Escape"});
    ASSERT_EQ(frontier.wait(), 0) << frontier.err();
    EXPECT_EQ(Replay(folder / "frontier.replay").header().setup.players, 2U);
}
#endif

TEST(PlayWindow, WithNoDisplayItMentionsXvfbRunAndTouchesNoFile) {
    const test::TempDir folder;
    test::Program play(
        {"env", "-u", "DISPLAY", LOCKSTEP_REPLAYCLI, "play", "outpost", "-o", folder / "match.replay"});
    EXPECT_EQ(play.wait(), 2);
    EXPECT_THAT(play.err(), testing::HasSubstr("xvfb-run"));
    EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

TEST(PlayWindow, AGameWithNoSceneIsRefused) {
    LOCKSTEP_SKIP_WITHOUT_DISPLAY();
    test::Display display;
    EXPECT_THAT([&] { display.start({LOCKSTEP_REPLAYCLI, "play", "minimal"}, "minimal"); },
                testing::ThrowsMessage<std::runtime_error>(testing::HasSubstr("minimal has no scene")));
}

}  // namespace
}  // namespace lockstep::play

#endif
