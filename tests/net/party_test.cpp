#include "net/party.hpp"

#include <gmock/gmock.h>
#include <outpost/game.hpp>

#include <lockstep/replay/verify.hpp>

#include "support/temp_dir.hpp"

namespace lockstep::net::test {
namespace {

using namespace std::chrono_literals;

TEST(Party, EveryKindOfClientEndsWithAReplayThatVerifiesToTheSameHash) {
    const Game game = outpost::game();
    const lockstep::test::TempDir folder;
    constexpr Tick last_tick = 150;
    HostOptions options{.server = {.header = make_header(game.info, {.level = "arena", .players = 5}),
                                   .start_with = 3,
                                   .last_tick = last_tick}};
    options.own.record_to = folder / "host";
    options.on_evidence = [](const Evidence& evidence, const auto&, const auto&) {
        ADD_FAILURE() << "a false alarm on tick " << evidence.tick;
    };
    Party party(game, options, 1);
    std::vector<std::string> names{"host"};
    const auto join = [&](const std::string& name, Mode mode, Role role = Role::player) -> Match& {
        names.push_back(name);
        return party.join(
            game,
            {.name = name,
             .role = role,
             .mode = mode,
             .record_to = folder / name,
             .recording = {.keyframe_interval_ticks = 30},
             .input = restless_hand(game.info.controls),
             .on_scene = [](const Scene&, SceneKind) {}},
            {.delay = 20ms * names.size(), .jitter = 20ms, .loss_percent = 10, .duplicate_percent = 5});
    };
    // Peers on different paths guess differently, which must raise no alarm.
    const Match& guesser = join("guesser", Mode::predict);
    join("far guesser", Mode::predict);
    join("thin", Mode::thin);
    ASSERT_TRUE(party.run_to(40));
    join("late", Mode::lockstep);
    join("late and thin", Mode::thin);
    join("spectator", Mode::lockstep, Role::spectator);
    ASSERT_TRUE(party.run_out());
    EXPECT_GT(guesser.statistics().rollbacks, 10U);

    party.host.own().close();
    for (auto& player : party.players) {
        EXPECT_EQ(player.match.statistics().confirmed_hash, party.host.own().statistics().confirmed_hash);
        player.match.close();
    }
    for (const std::string& name : names) {
        const Replay replay(folder / name);
        EXPECT_EQ(replay.last_tick(), last_tick) << name;
        EXPECT_EQ(replay.first_tick() >= 40, name.starts_with("late") || name == "spectator") << name;
        EXPECT_TRUE(verify(replay, game).ok()) << name;
    }
}

}  // namespace
}  // namespace lockstep::net::test
