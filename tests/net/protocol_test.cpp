#include <gmock/gmock.h>

#include "net/table.hpp"

namespace lockstep::net::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr PathFaults poor{.delay = 70ms, .jitter = 10ms, .loss_percent = 10};

Tick last_tick_of(const Guest& guest) { return guest.confirmed.empty() ? 0 : guest.confirmed.back().tick; }
bool present_on(const Guest& guest, Tick tick, std::uint32_t slot) {
    return guest.confirmed.at(tick + 1 - guest.confirmed[0].tick).input->present(slot);
}

TEST(Protocol, TheSameInputsGiveTheSameHashesAsLocally) {
    for (const bool refereed : {true, false}) {
        Table table(digest_match(32, 60, refereed));
        for (int i = 0; i < 32; ++i) table.join(poor);
        ASSERT_TRUE(table.run_out());
        Hash local = 0;
        for (Tick tick = 0; tick < 60; ++tick) {
            TickInput all(32, digest_game().controls);
            for (std::uint32_t slot = 0; slot < 32; ++slot) {
                TickInput own(1, digest_game().controls);
                Guest::fidget(tick, slot, own);
                std::ranges::copy(own.values(0), all.values(slot).begin());
                if (own.command_count() != 0) all.add_command(slot, own.command(0).bytes);
            }
            local = digest_step(local, all);
        }
        for (const Guest& guest : table.guests) {
            ASSERT_EQ(guest.ending->reason, EndReason::finished) << guest.ending->text;
            ASSERT_EQ(guest.confirmed.size(), 61U);
            EXPECT_EQ(guest.confirmed.back().hash, local);
        }
    }
}

TEST(Protocol, DelayFollowsTheRoundTripAndLossRarelyStalls) {
    Table table(digest_match(8, std::nullopt));
    const Guest& near = table.join({.delay = 2ms});
    for (int i = 0; i < 7; ++i) table.join(poor);
    const Guest& far = table.guests.back();
    table.run_to(900);
    EXPECT_EQ(near.client.status(table.now).input_delay, 1U);
    const ClientStatus status = far.client.status(table.now);
    EXPECT_THAT(status.input_delay, testing::AllOf(testing::Ge(3U), testing::Le(5U)));
    EXPECT_NEAR(static_cast<double>(status.round_trip / 1ms), 160, 15);
    EXPECT_LT(status.stalled_ticks, 9U);

    table.network.set_faults(near.id, {.delay = 200ms});
    table.run_for(10s);
    EXPECT_GE(near.client.status(table.now).input_delay, 7U);
    const Tick before = table.server.status().tick;
    table.run_for(10s);
    EXPECT_NEAR(table.server.status().tick - before, 150, 1);
}

TEST(Protocol, AStallNamesThePlayerWhoIsDroppedIfItLasts) {
    Table table(digest_match(2, 300));
    const Guest& patient = table.join(poor);
    Guest& slow = table.join({}, {.name = "slow"});
    table.run_to(30);
    slow.mute = true;
    table.run_for(2s);
    EXPECT_THAT(patient.client.status(table.now).waiting_for,
                ElementsAre(Member{"slow", slow.client.slot()}));
    EXPECT_GT(patient.client.status(table.now).stalled_ticks, 15U);
    ASSERT_TRUE(table.run_out());
    EXPECT_EQ(slow.ending->reason, EndReason::stalled);
    EXPECT_EQ(last_tick_of(patient), 300U);
}

TEST(Protocol, TwoPlayersDropOnOneTickWithInputInFlight) {
    Table table(digest_match(4, 90));
    for (int i = 0; i < 4; ++i) table.join(poor);
    table.run_to(40);
    for (Guest* guest : {&table.guests.back(), &*std::prev(table.guests.end(), 2)}) {
        guest->crashed = true;
        table.server.disconnect(table.now, guest->id);
    }
    ASSERT_TRUE(table.run_out());
    EXPECT_EQ(table.disagreement(), "");
    ASSERT_EQ(table.gone.size(), 2U);
    for (const auto& [peer, gone] : table.gone) {
        EXPECT_EQ(gone.tick, 40U);
        EXPECT_TRUE(present_on(*table.referee, 39, *gone.member.slot));
        EXPECT_FALSE(present_on(*table.referee, 40, *gone.member.slot));
    }
}

TEST(Protocol, APauseHoldsEveryoneAndTenTogglesEndRunning) {
    Table table(digest_match(2, 120));
    Guest& one = table.join(poor);
    const Guest& other = table.join(poor);
    table.run_to(20);
    one.client.set_paused(true);
    table.run_for(20s);
    EXPECT_TRUE(other.client.status(table.now).paused);
    EXPECT_EQ(one.client.tick(), other.client.tick());
    EXPECT_LT(one.client.tick(), 30U);
    one.client.set_paused(false);
    table.run_to(50);
    for (int i = 0; i < 10; ++i) {
        one.client.set_paused(!one.client.status(table.now).paused);
        table.run_for(16ms);
    }
    ASSERT_TRUE(table.run_out());
    for (const Guest& guest : table.guests) EXPECT_EQ(last_tick_of(guest), 120U);
}

TEST(Protocol, TheHandshakeRefusesWithAReasonBeforeTickZero) {
    ServerOptions options = digest_match(1, 40);
    options.password = "open sesame";
    Table table(options);
    const auto refusal = [&](ClientOptions tried) {
        const Guest& guest = table.join(poor, std::move(tried));
        EXPECT_TRUE(table.run_until([&] { return guest.ending.has_value(); }));
        return guest.ending.value_or(Ending{});
    };
    EXPECT_EQ(refusal({.password = "open"}).reason, EndReason::wrong_password);
    GameInfo game = digest_game();
    game.content["b.toml"] = "y = 3";
    EXPECT_THAT(refusal({.game = identify(game), .password = options.password}).text,
                testing::EndsWith(": b.toml differs"));
    game.version = "2";
    EXPECT_EQ(refusal({.game = identify(game), .password = options.password}).reason, EndReason::wrong_game);
    EXPECT_EQ(refusal({.password = options.password, .ticket = Ticket{}}).reason, EndReason::wrong_ticket);
    EXPECT_FALSE(table.server.status().started);

    game = digest_game();
    game.content["b.toml"] = "y = 2 # a remark\r\n";
    const Guest& welcome = table.join({}, {.game = identify(game), .password = options.password});
    table.run_to(1);
    EXPECT_EQ(refusal({.password = options.password}).reason, EndReason::full);
    table.run_out();
    EXPECT_EQ(last_tick_of(welcome), 40U);
}

TEST(Protocol, ALateJoinerGetsASnapshotOrElseEveryTickAndStallsNobody) {
    for (const auto& [refereed, can_restore] : {std::pair{true, true}, {false, true}, {false, false}}) {
        ServerOptions options = digest_match(2, 900, refereed);
        options.start_with = 1;
        options.can_restore = can_restore;
        Table table(options);
        const Guest& first = table.join({.delay = 10ms});
        for (Guest& guest : table.guests) guest.state_copies = 50'000;
        table.run_to(600);
        const Guest& late = table.join(poor);
        const Guest& watcher = table.join(poor, {.role = Role::spectator});
        ASSERT_TRUE(table.run_out());
        EXPECT_EQ(table.disagreement(), "");
        EXPECT_EQ(late.starts.at(0) >= 600, can_restore);
        EXPECT_EQ(last_tick_of(late), 900U);
        EXPECT_EQ(last_tick_of(watcher), 900U);
        EXPECT_FALSE(present_on(first, 600, 1));
        EXPECT_TRUE(present_on(first, 750, 1));
        EXPECT_LE(first.client.status(table.now).stalled_ticks, 2U);
    }
}

TEST(Protocol, OnlyItsTicketTakesALostSlotAgainAndTheRecordingHasNoGap) {
    Table table(digest_match(2, 600));
    table.join();
    Guest& lost = table.join(poor);
    table.run_to(100);
    table.network.set_faults(lost.id, {.loss_percent = 100});
    ASSERT_TRUE(table.run_to(300));
    EXPECT_EQ(lost.ending->reason, EndReason::lost);

    const Guest& stranger = table.join();
    const Guest& forger = table.join({}, {.ticket = Ticket{lost.ticket->slot, {1}}});
    const Guest& back =
        table.join(poor, {.ticket = parse_ticket(to_text(*lost.ticket)), .resume_after = last_tick_of(lost)});
    ASSERT_TRUE(table.run_out());
    EXPECT_EQ(stranger.ending->reason, EndReason::full);
    EXPECT_EQ(forger.ending->reason, EndReason::wrong_ticket);
    lost.confirmed.insert(lost.confirmed.end(), back.confirmed.begin(), back.confirmed.end());
    EXPECT_EQ(lost.confirmed.size(), 601U);
    EXPECT_EQ(table.disagreement(), "");
    EXPECT_TRUE(present_on(lost, 599, lost.ticket->slot));
}

TEST(Protocol, ADesyncNoticedLateStillGivesBothRealStatesAndIsMended) {
    for (const bool refereed : {true, false}) {
        Table table(digest_match(3, 700, refereed));
        const Guest& sound = table.join(poor);
        table.join(poor);
        Guest& wrong = table.join(poor, {.name = "wrong"});
        wrong.goes_wrong_at = 50;
        wrong.hash_lag = 300;
        ASSERT_TRUE(table.run_until([&] { return !table.evidence.empty(); }));
        wrong.hash_lag = 0;
        EXPECT_GT(table.server.status().tick, 350U);
        ASSERT_TRUE(table.run_out());

        ASSERT_EQ(table.evidence.size(), 1U);
        const Evidence& evidence = table.evidence[0];
        EXPECT_EQ(evidence.tick, 50U);
        EXPECT_EQ(evidence.wrong.member.name, "wrong");
        EXPECT_EQ(digest_of(evidence.right.state), sound.confirmed[50].hash);
        EXPECT_EQ(digest_of(evidence.wrong.state), sound.confirmed[50].hash + wrong.id);
        EXPECT_EQ(evidence.wrong.hashes.at(0), digest_of(evidence.wrong.state));
        EXPECT_FALSE(sound.desyncs.at(0).own);
        EXPECT_EQ(wrong.state, sound.state);
        EXPECT_EQ(wrong.confirmed.size(), 701U);
        EXPECT_EQ(table.disagreement(), "");
    }
}

TEST(Protocol, ARelayReportsATieAsUndecided) {
    Table table(digest_match(2, 100, false));
    const Guest& one = table.join(poor);
    table.join(poor).goes_wrong_at = 30;
    ASSERT_TRUE(table.run_out());
    EXPECT_TRUE(table.evidence.at(0).undecided);
    EXPECT_NE(digest_of(table.evidence[0].wrong.state), digest_of(table.evidence[0].right.state));
    EXPECT_EQ(one.ending->reason, EndReason::undecided);
    EXPECT_THAT(one.ending->text, HasSubstr("tick 30"));
    EXPECT_EQ(last_tick_of(one), 29U);
}

TEST(Protocol, APeerThatKeepsGoingWrongIsDropped) {
    Table table(digest_match(2, 900));
    table.join();
    Guest& wrong = table.join();
    table.run_until([&] {
        wrong.goes_wrong_at = wrong.client.tick() + 1;
        return wrong.ending.has_value();
    });
    EXPECT_EQ(wrong.ending->reason, EndReason::desynced);
    EXPECT_EQ(wrong.starts.size(), 1U + 8);
    EXPECT_TRUE(table.run_to(900));
}

TEST(Protocol, WhenTheServerDiesEachClientKeepsWhatWasAgreed) {
    Table table(digest_match(2, 900, false));
    table.join(poor);
    table.join(poor);
    table.run_to(100);
    table.server_alive = false;
    ASSERT_TRUE(table.run_out());
    EXPECT_EQ(table.disagreement(), "");
    for (const Guest& guest : table.guests) {
        EXPECT_EQ(guest.ending->reason, EndReason::lost);
        EXPECT_GT(last_tick_of(guest), 80U);
    }
}

TEST(Protocol, AMatchEndsWhenItsLastPlayerLeaves) {
    Table table(digest_match(1, std::nullopt));
    Guest& only = table.join(poor);
    table.run_to(30);
    only.client.leave();
    ASSERT_TRUE(table.run_out());
    EXPECT_EQ(table.gone.at(only.id).ending.reason, EndReason::left);
    EXPECT_EQ(table.referee->ending->reason, EndReason::finished);
}

}  // namespace
}  // namespace lockstep::net::test
