// The limits of docs/reference/network.md that no test of a bad peer or of the protocol reaches.

#include <gmock/gmock.h>

#include "link/link.hpp"
#include "net/table.hpp"
#include "net/wire_end.hpp"
#include "server/peer.hpp"
#include "server/sequencer.hpp"
#include "support/errors.hpp"

namespace lockstep::net::test {
namespace {

using lockstep::test::error_of;
using testing::HasSubstr;

/// An endless match that starts with its first player, and has a timeout of a second.
ServerOptions impatient_match(bool refereed) {
    ServerOptions options = digest_match(2, std::nullopt, refereed);
    options.start_with = 1;
    options.timeout = 1s;
    return options;
}

double seconds_until_dropped(Table& table, const Guest& guest) {
    const Time start = table.now;
    table.run_until([&] { return table.gone.contains(guest.id); }, 60s);
    return std::chrono::duration<double>(table.now - start).count();
}

TEST(NetworkLimits, OptionsPastThemAreRefused) {
    const auto refusal = [](const ServerOptions& options) { return error_of([&] { Server{options}; }); };
    ServerOptions options = digest_match(32, 10);
    options.max_spectators = 256;
    options.timeout = 30s;
    EXPECT_EQ(refusal(options), "no error");
    options.timeout += 1us;
    EXPECT_THAT(refusal(options), HasSubstr("at most 30 s"));
    ++options.max_spectators;
    EXPECT_THAT(refusal(options), HasSubstr("at most 256 spectators"));
    ++options.header.setup.players;
    EXPECT_THAT(refusal(options), HasSubstr("at most 32 players"));

    const auto client_refusal = [](std::size_t name_bytes, Time timeout) {
        return error_of([&] {
            Client({.name = std::string(name_bytes, 'n'), .simulates = false, .timeout = timeout}, {});
        });
    };
    EXPECT_EQ(client_refusal(64, 30s), "no error");
    EXPECT_THAT(client_refusal(65, 30s), HasSubstr("at most 64 bytes"));
    EXPECT_THAT(client_refusal(64, 31s), HasSubstr("at most 30 s"));
}

TEST(NetworkLimits, ALinkIsCloggedPast768MiB) {
    detail::Link link({});
    const Bytes message((1U << 20) - 8);
    for (int mebibytes = 0; mebibytes < 768; ++mebibytes) link.send(detail::Lane::bulk, message);
    EXPECT_FALSE(link.clogged());
    link.send(detail::Lane::bulk, message);
    EXPECT_TRUE(link.clogged());
}

TEST(NetworkLimits, TheSpectatorAfterThe32ndIsRefused) {
    Table table(digest_match(1, 10));
    for (int i = 0; i < 33; ++i) table.join({}, {.role = Role::spectator});
    table.run_for(500ms);
    EXPECT_EQ(table.server.status().members.size(), 32U);
    EXPECT_EQ(table.gone.at(table.last_peer).ending.reason, EndReason::full);
}

TEST(NetworkLimits, SilenceLastsOneTimeoutAndTheSlotIsKeptForAMinute) {
    Table table(impatient_match(true));
    table.join();
    Guest& lost = table.join();
    table.run_to(10);
    table.server.set_paused(true);
    lost.crashed = true;
    EXPECT_NEAR(seconds_until_dropped(table, lost), 1, 0.1);
    table.run_for(59s);
    const Guest& early = table.join();
    table.run_for(1s);
    const Guest& heir = table.join();
    table.run_for(1s);
    EXPECT_EQ(table.gone.at(early.id).ending.reason, EndReason::full);
    EXPECT_EQ(heir.client.slot(), lost.client.slot());
}

TEST(NetworkLimits, ShortStallsAddUpAndAQuarterOfTheTimeSinceIsForgiven) {
    for (const auto& [between, dropped] : {std::pair{1s, true}, {3s, false}}) {
        Table table(impatient_match(true));
        Guest& slow = table.join();
        table.run_to(10);
        for (int stall = 0; stall < 5; ++stall) {
            slow.mute = true;
            table.run_for(900ms);
            slow.mute = false;
            table.run_for(between);
        }
        EXPECT_EQ(table.gone.contains(slow.id), dropped);
    }
}

TEST(NetworkLimits, AHashIsOwedForSixTimeouts) {
    Table table(impatient_match(true));
    table.join();
    Guest& watcher = table.join({}, {.role = Role::spectator});
    table.run_to(10);
    watcher.frozen = true;
    EXPECT_NEAR(seconds_until_dropped(table, watcher), 6, 0.2);
    EXPECT_THAT(table.gone.at(watcher.id).ending.text, HasSubstr("no hash for 6 s"));
}

/// It is asked for one on behalf of a late joiner, and does not answer by itself.
Guest& player_who_owes_a_state(Table& table) {
    Guest& source = table.join();
    source.secretive = true;
    table.run_to(10);
    table.join();
    return source;
}

TEST(NetworkLimits, AStateIsOwedForThreeTimeouts) {
    Table table(impatient_match(false));
    Guest& source = player_who_owes_a_state(table);
    EXPECT_NEAR(seconds_until_dropped(table, source), 3, 0.2);
    EXPECT_THAT(table.gone.at(source.id).ending.text, HasSubstr("did not send the state"));
}

TEST(NetworkLimits, AStateMustBeAsNewAsWasAsked) {
    Table table(impatient_match(false));
    Guest& source = player_who_owes_a_state(table);
    table.run_for(500ms);
    source.client.send_state({.request = 1}, 2, digest_bytes(0));
    EXPECT_LT(seconds_until_dropped(table, source), 0.2);
    EXPECT_THAT(table.gone.at(source.id).ending.text, HasSubstr("older state"));
}

TEST(NetworkLimits, APeerMaySend540PacketsASecondOverTenSeconds) {
    detail::Peer peer(1, digest_match(1, 10), {});
    peer.phase = detail::Peer::Phase::playing;
    const auto burst_at = [&](Time now) {
        int taken = 0;
        while (error_of([&] { charge_datagram(peer, now, 66'666us); }) == "no error") ++taken;
        return taken;
    };
    EXPECT_NEAR(burst_at(60s), 5400, 1);
    EXPECT_NEAR(burst_at(61s), 540, 1);
    peer.owed_states.insert(1);
    EXPECT_GT(burst_at(62s), 5400);
}

TEST(NetworkLimits, InputMayRunFiveSecondsAhead) {
    detail::TickLog log(0);
    detail::Sequencer sequencer(digest_match(1, std::nullopt), log);
    sequencer.begin_input(0, 5 * 15);
    sequencer.add_input(0, {});
    const auto one_second_more = [&] {
        for (int tick = 0; tick < 15; ++tick) sequencer.add_input(0, {});
    };
    EXPECT_THAT(error_of(one_second_more), HasSubstr("more than 5 s ahead"));
}

TEST(NetworkLimits, AMebibyteOfCommandsMayMissTheDeadline) {
    ServerOptions options = digest_match(1, std::nullopt);
    options.deadline = 0ms;
    detail::TickLog log(0);
    detail::Sequencer sequencer(options, log);
    sequencer.activate(0);
    sequencer.begin_input(0, 0);
    for (Tick tick = 0; tick < 300; ++tick) sequencer.advance(tick * sequencer.period(), false);
    TickInput input(1, options.header.controls);
    input.add_command(0, Bytes(4095));
    const Bytes changes = detail::InputCodec(1, options.header.controls).encode(input);
    for (int late = 0; late < 256; ++late) sequencer.add_input(0, changes);
    EXPECT_THAT(error_of([&] { sequencer.add_input(0, changes); }), HasSubstr("too many commands"));
}

TEST(NetworkLimits, InputOfEightKiBArrivesAndMoreIsAnErrorAtItsSender) {
    Table table(digest_match(1, 20));
    Guest& player = table.join();
    std::size_t second_bytes = 4090;
    player.press = [&](Tick /*tick*/, std::uint32_t /*slot*/, TickInput& input) {
        input.add_command(0, Bytes(4096));
        input.add_command(0, Bytes(second_bytes));
    };
    ASSERT_TRUE(table.run_to(5));
    ++second_bytes;
    EXPECT_THAT(error_of([&] { table.run_to(20); }),
                HasSubstr("at most 8192 bytes over a network, not 8193"));
}

TEST(NetworkLimits, TicksPastTheLogsBudgetAreNotThereForALateClient) {
    ServerOptions options = digest_match(1, std::nullopt);
    options.can_restore = false;
    options.log_bytes = 1000;
    options.speed = 10;
    Table table(options);
    table.join();
    table.run_to(700);
    const Guest& late = table.join({}, {.role = Role::spectator});
    seconds_until_dropped(table, late);
    EXPECT_THAT(table.gone.at(late.id).ending.text, HasSubstr("no longer has tick 0"));
}

TEST(NetworkLimits, AMatchWhoseHashesNobodyReportsEnds) {
    ServerOptions options = digest_match(1, std::nullopt, false);
    options.speed = 100;
    Server server(options);
    server.connect({}, 1);
    WireEnd end(detail::ClientChannel(""), {});
    detail::Link& link = end.link;
    send_to_server(link, detail::Join{.simulates = false});
    Tick sent = 0;
    for (Time now{}; now < 100s && !server.status().ending; now += 16ms) {
        if (sent == 0 && server.status().started) send_to_server(link, detail::FramesFrom{0});
        for (; server.status().started && sent < server.status().tick + 100; ++sent)
            send_to_server(link, detail::Frame{});
        for (const Bytes& bytes : end.flush(now)) server.receive(now, 1, bytes);
        for (const Datagram& one : server.update(now).datagrams) end.receive(now, one.bytes);
    }
    EXPECT_THAT(server.status().ending.value_or(Ending{}).text, HasSubstr("nobody reports"));
    EXPECT_NEAR(server.status().tick, 32'768, 20);
}

}  // namespace
}  // namespace lockstep::net::test
