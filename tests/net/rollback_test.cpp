#include <gmock/gmock.h>

#include <lockstep/replay/verify.hpp>

#include "net/duel.hpp"
#include "support/errors.hpp"
#include "support/temp_dir.hpp"

namespace lockstep::net::test {
namespace {

using namespace std::chrono_literals;
using lockstep::test::error_of;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr PathFaults across_a_country{.delay = 40ms};

TEST(Rollback, HostAndGuestSeeAPressAfterOneWayAndRollBackAlike) {
    for (const Time phase : {1ms, 8ms, 15ms}) {
        Duel duel(across_a_country, phase, 1);
        const auto [host, guest] = duel.measure(1200);
        EXPECT_NEAR(host.mean_rollback_depth, guest.mean_rollback_depth, 1.01);
        for (const DuelFigures& side : {host, guest}) {
            // Half a frame until it is read, the way, and at most a frame until it is drawn.
            EXPECT_THAT(side.press_to_screen_ms, testing::AllOf(testing::Gt(46), testing::Lt(67)));
            EXPECT_LT(side.steps_a_frame, 1.4);
            EXPECT_EQ(side.uneven_frames, 0);
        }
        EXPECT_EQ(duel.match(0).statistics().desyncs, 0U);
    }
}

TEST(Rollback, TheyAreAlikeFromTheFirstSecondAndTheHostSeesThePath) {
    for (const Time way : {1ms, 40ms}) {
        Duel duel({.delay = way}, 8ms, 1, {}, 1);
        const auto [host, guest] = duel.measure(120);
        EXPECT_NEAR(host.mean_rollback_depth, guest.mean_rollback_depth, 1.01);
        EXPECT_NEAR(static_cast<double>(duel.party.host.status(duel.party.now).round_trip / 1ms),
                    static_cast<double>(2 * way / 1ms) + 16, 17);
    }
}

TEST(Rollback, ARightGuessCostsNoSecondStepAndThereIsOneSimulation) {
    const Game plain = sticks_game();
    Game counted = plain;
    int started = 0;
    counted.create = [&](const lockstep::Setup& setup) {
        ++started;
        return plain.create(setup);
    };
    Party party(plain, {.server = {.header = make_header(plain.info, {.players = 2}), .last_tick = 200}});
    const Match& guesser = party.join(counted, {.mode = Mode::predict}, across_a_country);
    party.join(plain, {}, across_a_country);
    started = 0;
    ASSERT_TRUE(party.run_to(100));
    EXPECT_GT(guesser.simulation()->tick(), guesser.client().tick() + 3);
    ASSERT_TRUE(party.run_out());
    EXPECT_EQ(guesser.statistics().steps, 200U);
    EXPECT_EQ(guesser.statistics().confirmed_hash, party.host.own().statistics().confirmed_hash);
    EXPECT_EQ(started, 1);
}

TEST(Rollback, OnTickSeesOnlyDecidedStatesInOrder) {
    Duel duel(across_a_country, 5ms, 2);
    std::array<std::map<Tick, Hash>, 2> seen;
    duel.match(1).set_on_tick([&](const Simulation& simulation) {
        EXPECT_TRUE(seen[0].empty() || seen[0].rbegin()->first + 1 == simulation.tick());
        seen[0][simulation.tick()] = simulation.hash();
    });
    duel.party.join(
        sticks_game(),
        {.role = Role::spectator,
         .on_tick = [&](const Simulation& simulation) { seen[1][simulation.tick()] = simulation.hash(); }},
        {});
    EXPECT_GT(duel.measure(300)[1].mean_rollback_depth, 1);
    for (const auto& side : seen) ASSERT_GT(side.size(), 200U);
    for (const auto& [tick, hash] : seen[1]) EXPECT_EQ(seen[0].try_emplace(tick, hash).first->second, hash);
}

TEST(Rollback, ADelayThatIsChangedInTheMatchTakesThePlaceOfRollbacksAndStallsNobody) {
    Duel duel(across_a_country, 5ms, 3);
    for (const Tick delay : {4U, 0U, 1U}) {
        for (std::size_t side = 0; side < 2; ++side) duel.match(side).set_input_delay(delay);
        duel.measure(600);
        for (const DuelFigures& side : duel.measure(600)) {
            EXPECT_NEAR(side.mean_rollback_depth, std::max(3.0 - delay, 0.0), delay == 4 ? 0 : 0.1);
            EXPECT_EQ(side.uneven_frames, 0);
        }
        EXPECT_EQ(duel.match(1).client().status(duel.party.now).input_delay, delay);
        EXPECT_EQ(duel.match(1).client().input_tick(), duel.match(1).simulation()->tick() + delay);
    }
    EXPECT_EQ(duel.match(1).statistics().stalled_ticks, 0U);
    EXPECT_THAT(error_of([&] { duel.match(0).set_input_delay(31); }), HasSubstr("at most 30 ticks"));
}

TEST(Rollback, WithoutPredictionADelayIsTheLeast) {
    const Game game = sticks_game();
    Party party(game, {.server = {.header = make_header(game.info, {.players = 2})}});
    const Match& near = party.join(game, {.input_delay = 6}, {});
    const Match& far = party.join(game, {.input_delay = 6}, {.delay = 100ms});
    ASSERT_TRUE(party.run_to(600));
    EXPECT_EQ(near.client().status(party.now).input_delay, 6U);
    EXPECT_GT(far.client().status(party.now).input_delay, 12U);
}

TEST(Rollback, ALimitOnPredictionBoundsEachRollbackAndKeepsThePace) {
    Duel duel({.delay = 100ms}, 5ms, 4, {.max_prediction = 2});
    const Tick before = duel.match(0).client().tick();
    Tick deepest = 0;
    for (int frame = 0; frame < 600; ++frame) {
        duel.party.step();
        for (std::size_t side = 0; side < 2; ++side) {
            deepest = std::max(deepest, duel.match(side).statistics().rollback_depth);
            EXPECT_LE(duel.match(side).statistics().predicted_ticks, 2U);
        }
    }
    EXPECT_EQ(deepest, 2U);
    EXPECT_NEAR(duel.match(0).client().tick() - before, 600, 1);
    EXPECT_THAT(error_of([] { Match(sticks_game(), {.max_prediction = 65}, {}); }), HasSubstr("at most 64"));
}

TEST(Rollback, TheGamesOwnGuessIsUsed) {
    const Game game = sticks_game();
    const auto count_up = [](const InputRequest& request, TickInput& input) {
        input.values(0)[0] = static_cast<std::int32_t>(request.tick) + 1;
    };
    Party party(game, {.server = {.header = make_header(game.info, {.players = 2}), .last_tick = 200}});
    const Match& holding = party.join(game, {.mode = Mode::predict, .input = count_up}, across_a_country);
    const Match& knowing = party.join(
        game,
        {.mode = Mode::predict,
         .input = count_up,
         .guess = [](const GuessRequest& request,
                     TickInput& input) { input.values(0)[0] += static_cast<std::int32_t>(request.age); }},
        across_a_country);
    ASSERT_TRUE(party.run_out());
    EXPECT_GT(holding.statistics().rollbacks, 150U);
    EXPECT_EQ(knowing.statistics().rollbacks, 0U);
}

class SharedMachine : public testing::Test {
protected:
    static void name_the_seat(const InputRequest& request, TickInput& input) {
        input.values(0)[0] =
            static_cast<std::int32_t>(request.tick / 5 * 100 + request.slot * 10 + request.local_player);
        if (request.tick == 50) input.add_command(0, Bytes{static_cast<std::uint8_t>(request.slot)});
    }
    Match& join(std::uint32_t players, const std::string& name) {
        Match& match = party_.join(
            game_,
            {.mode = Mode::predict, .record_to = folder_ / name, .input = name_the_seat, .players = players},
            across_a_country);
        party_.run_until([&] { return match.client().slot() || match.ending(); });
        return match;
    }

    Game game_ = sticks_game();
    lockstep::test::TempDir folder_;
    Party party_{game_, {.server = {.header = make_header(game_.info, {.players = 4}), .last_tick = 300}}};
};

TEST_F(SharedMachine, EachLocalPlayerHasASlotAndTheyComeBackTogether) {
    Match& single = join(1, "single");
    EXPECT_THAT(join(4, "crowd").ending().value_or(Ending{}).text, HasSubstr("fewer than 4 slots"));
    EXPECT_THAT(join(3, "three").client().slots(), ElementsAre(1, 2, 3));
    ASSERT_TRUE(party_.run_to(100));
    party_.players.pop_back();
    EXPECT_THAT(join(2, "three").ending().value_or(Ending{}).text, HasSubstr("for 3 local players, not 2"));
    party_.players.pop_back();
    EXPECT_THAT(join(3, "three").client().slots(), ElementsAre(1, 2, 3));
    ASSERT_TRUE(party_.run_out());
    single.close();
    const Replay replay(folder_ / "single");
    EXPECT_TRUE(verify(replay, game_).ok());
    for (const Tick tick : {50U, 299U}) {
        const TickInput input = replay.input(tick);
        for (std::uint32_t slot = 1; slot < 4; ++slot)
            EXPECT_EQ(input.values(slot)[0], tick / 5 * 100 + slot * 11 - 1);
        EXPECT_EQ(input.command_count(), tick == 50 ? 4U : 0U);
    }
}

TEST(Deadline, OneBadConnectionStallsNobodyAndLosesNoCommand) {
    const Game game = sticks_game();
    for (const bool deadline : {true, false}) {
        const lockstep::test::TempDir folder;
        HostOptions options{.server = {.header = make_header(game.info, {.players = 2}), .last_tick = 600}};
        if (deadline) options.server.deadline = 0ms;
        Party party(game, options);
        Match& sound = party.join(game, {.record_to = folder / "sound"}, across_a_country);
        party.run_for(1s);
        const auto order = [](const InputRequest& request, TickInput& input) {
            input.values(0)[0] = static_cast<std::int32_t>(request.tick);
            input.add_command(0, to_bytes(request.tick));
        };
        const Match& flaky = party.join(game, {.mode = Mode::predict, .input = order}, across_a_country);
        ASSERT_TRUE(party.run_to(100));
        party.network.set_faults(2, {.loss_percent = 100});
        party.run_for(2s);
        party.network.set_faults(2, across_a_country);
        ASSERT_TRUE(party.run_out());

        EXPECT_EQ(sound.statistics().stalled_ticks == 0, deadline);
        EXPECT_EQ(flaky.statistics().replaced_inputs > 100, deadline);
        EXPECT_EQ(flaky.statistics().confirmed_hash, sound.statistics().confirmed_hash);
        sound.close();
        const Replay replay(folder / "sound");
        EXPECT_EQ(replay.input(200).values(1)[0] == replay.input(150).values(1)[0], deadline);
        EXPECT_EQ(replay.input(599).values(1)[0], 599);
        Tick orders = 0;
        for (Tick tick = 0; tick < 600; ++tick) {
            const TickInput input = replay.input(tick);
            for (std::uint32_t i = 0; i < input.command_count(); ++i)
                ASSERT_EQ(from_bytes<Tick>(input.command(i).bytes), orders++);
        }
        EXPECT_EQ(orders, 600U);
    }
}

}  // namespace
}  // namespace lockstep::net::test
