#include <gmock/gmock.h>

#include <lockstep/replay/verify.hpp>

#include "net/duel.hpp"
#include "support/errors.hpp"
#include "support/temp_dir.hpp"

namespace lockstep::net::test {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

class Returning : public testing::Test {
protected:
    Returning() { party_.join(game_, {}, {}); }

    Match& join() {
        Match& match = party_.join(game_, {.record_to = folder_ / "mine"}, {.delay = 20ms});
        party_.run_until([&] { return match.statistics().confirmed_tick || match.ending(); });
        return match;
    }

    /// Connects again whenever the match says so, on a path that is dead for `outage`.
    Time sit_out(Time outage) {
        Party::Player& player = party_.players.back();
        const Time start = party_.now;
        const auto path = [&] { return PathFaults{.loss_percent = party_.now < start + outage ? 100U : 0U}; };
        party_.run_until(
            [&] {
                party_.network.set_faults(player.id, path());
                if (player.match.closed() && player.match.can_reconnect()) party_.reconnect(player, path());
                return player.match.closed();
            },
            outage + 20s);
        return party_.now - start;
    }

    Game game_ = sticks_game(15);
    lockstep::test::TempDir folder_;
    std::filesystem::path ticket_ = folder_ / "mine.ticket";
    Party party_{game_, {.server = {.header = make_header(game_.info, {.players = 2})}}};
};

TEST_F(Returning, AProgramThatIsStartedAgainGetsItsSlotWithNoOption) {
    const auto slot = join().client().slot();
    party_.players.pop_back();
    Match& again = join();
    EXPECT_EQ(again.ending(), std::nullopt);
    EXPECT_EQ(again.client().slot(), slot);
    EXPECT_TRUE(std::filesystem::exists(ticket_));
    again.leave();
    party_.step();
    EXPECT_FALSE(std::filesystem::exists(ticket_));
}

TEST_F(Returning, TheTicketOfAnotherMatchJoinsAfreshAndTakesNobodysSlot) {
    party_.run_for(1s);
    const std::string stale = to_text(Ticket{0, random_secret()}) + "\r\n";
    lockstep::test::write_file(ticket_, "\xEF\xBB\xBF" + stale);
    EXPECT_EQ(join().client().slot(), 1U);
    EXPECT_FALSE(party_.players.front().match.ending());
    EXPECT_THAT(lockstep::test::read_file(ticket_), testing::StartsWith("1:"));
}

TEST_F(Returning, AFileThatIsNoTicketIsNotReplaced) {
    lockstep::test::write_file(ticket_, "to the opera");
    EXPECT_THAT(lockstep::test::error_of([&] { join(); }), HasSubstr("mine.ticket: a ticket is"));
    EXPECT_EQ(lockstep::test::read_file(ticket_), "to the opera");
}

TEST_F(Returning, AClientOutlastsAnOutageForAsLongAsItsSlotIsKept) {
    Match& match = join();
    sit_out(62s);
    EXPECT_FALSE(match.ending());
    EXPECT_GT(match.statistics().confirmed_tick, 1000U);

    const Time tried = sit_out(200s);
    EXPECT_THAT(tried, testing::AllOf(testing::Ge(70s), testing::Le(81s)));
    EXPECT_EQ(match.ending().value_or(Ending{}).reason, EndReason::lost);
    ASSERT_TRUE(match.close());
    const Replay replay(folder_ / "mine");
    EXPECT_EQ(replay.first_tick(), 0U);
    EXPECT_TRUE(verify(replay, game_).ok());
}

TEST_F(Returning, EitherSideThatHangsUpIsHeardAtOnce) {
    Match& hasty = join();
    for (const Bytes& bytes : hasty.hang_up(party_.now)) party_.host.server().receive(party_.now, 2, bytes);
    EXPECT_EQ(party_.host.server().status().members.size(), 1U);
    EXPECT_FALSE(std::filesystem::exists(ticket_));

    Match& other = party_.players.front().match;
    for (const Datagram& one : party_.host.server().hang_up(party_.now).datagrams)
        other.receive(party_.now, one.bytes);
    other.update(party_.now);
    EXPECT_EQ(other.ending().value_or(Ending{}).reason, EndReason::stopped);
}

TEST(FailedRecording, EndsWithAnErrorAndTheMatchGoesOn) {
    const Game game = sticks_game();
    const lockstep::test::TempDir folder;
    std::filesystem::create_directory(folder / "gone");
    HostOptions options{.server = {.header = make_header(game.info, {}), .last_tick = 100}};
    options.own.record_to = folder / "gone/host";
    std::vector<std::string> errors;
    options.own.on_write_error = [&](const Error& error) { errors.emplace_back(error.what()); };
    Party party(game, options);
    std::filesystem::remove_all(folder / "gone");
    const Match& guest = party.join(game, {}, {});
    ASSERT_TRUE(party.run_out());
    EXPECT_EQ(guest.statistics().confirmed_tick, 100U);
    ASSERT_THAT(errors, testing::ElementsAre(HasSubstr("host")));
    EXPECT_EQ(lockstep::test::error_of([&] { party.host.own().close(); }), errors[0]);
}

}  // namespace
}  // namespace lockstep::net::test
