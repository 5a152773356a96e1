#include <lockstep/replay/player.hpp>
#include <lockstep/replay/regression/update.hpp>
#include <lockstep/replay/states.hpp>
#include <lockstep/replay/trim.hpp>

#include "replay/regression/siege_game.hpp"

namespace lockstep::test {
namespace {

using UpdateReplay = SiegeTest;

TEST_F(UpdateReplay, AcceptsNewPlayAndKeepsAllElse) {
    const Replay old = record({.options = {25, true, true, {{"looks.toml", ""}}}, .hash_interval = 7});
    const Replay copy = record();
    const Game game = siege_game<ReshapedSiege>();
    ASSERT_TRUE(update_replay(old, game, {.content = weaker_ram()}));

    const Replay fresh(old.path());
    EXPECT_TRUE(verify(fresh, game).ok());
    EXPECT_EQ(fresh.header().setup.content, weaker_ram());
    EXPECT_EQ(fresh.header().hash_interval, 7U);
    EXPECT_EQ(fresh.header().player_names, copy.header().player_names);
    EXPECT_EQ(fresh.markers(), copy.markers());
    EXPECT_THAT(fresh.keyframe_ticks(), testing::ElementsAre(25U, 50U));
    EXPECT_TRUE(fresh.has_scenes() && StateCursor(fresh).at(59));
    ASSERT_EQ(fresh.ticks(), 60U);
    for (Tick tick = 0; tick < 60; ++tick) EXPECT_EQ(fresh.input(tick), copy.input(tick)) << tick;
    EXPECT_FALSE(update_replay(fresh, game, {.content = weaker_ram()}));
    EXPECT_EQ(files_in(folder_).size(), 2U);
}

TEST_F(UpdateReplay, LeavesTheFileAloneForAnotherVersionOrAFailure) {
    const Replay replay = record({.options = {25}});
    const std::string before = read_file(replay.path());
    Game later = siege_game();
    later.info.version = "2.0";
    EXPECT_FALSE(update_replay(replay, later));
    EXPECT_THROW(update_replay(replay, siege_game({.extra_damage = 5, .failure = 40})), StepError);
    EXPECT_EQ(read_file(replay.path()), before);
    EXPECT_EQ(files_in(folder_).size(), 1U);
}

TEST_F(UpdateReplay, CarriesInputOverToNewControls) {
    const Replay replay = record();
    const Game game = siege_game({}, rearranged_controls());
    rerecord(replay, game, folder_ / "new");
    const Replay fresh(folder_ / "new");
    EXPECT_TRUE(verify(fresh, game).ok());
    EXPECT_EQ(fresh.hash(60), replay.hash(60));
    const TickInput input = fresh.input(20);
    EXPECT_EQ(input.values(0)[2], 100);
    EXPECT_EQ(fresh.input(12).command_count(), 1U);
}

TEST_F(UpdateReplay, KeepsTheStartOfATrimmedReplay) {
    trim(record({.options = {25}}), folder_ / "late", {.from = 25});
    const Game game = siege_game({.extra_damage = 30});
    ASSERT_TRUE(update_replay(Replay(folder_ / "late"), game));
    const Replay fresh(folder_ / "late");
    EXPECT_EQ(fresh.first_tick(), 25U);
    EXPECT_TRUE(check_replay(fresh, game).ok());
    EXPECT_EQ(check_replay(fresh, siege_game()).tick, 30U);
}

}  // namespace
}  // namespace lockstep::test
