#include <gmock/gmock.h>
#include <outpost/game.hpp>

#include <lockstep/net/limits.hpp>
#include <lockstep/net/match.hpp>

#include "net/wire_end.hpp"
#include "wire/messages.hpp"

namespace lockstep::net::test {
namespace {

using testing::HasSubstr;

/// A server that says what it likes, to a player.
class BadServers : public testing::Test {
protected:
    void say(const detail::ServerMessage& message) { send_to_client(link_, message); }
    void welcome(Mode mode = Mode::lockstep) {
        match_.emplace(game_, MatchOptions{.mode = mode, .on_scene = [](const Scene&, SceneKind) {}}, now_);
        say(detail::Welcome{.header = header_,
                            .ticket = Ticket{},
                            .period_us = 66'666,
                            .revisions = header_.revisions,
                            .slots = {0}});
        deliver();
    }
    void deliver() {
        for (int frame = 0; frame < 20; ++frame) {
            now_ += std::chrono::milliseconds(16);
            for (const Bytes& bytes : end_.flush(now_)) match_.value().receive(now_, bytes);
            for (const Bytes& bytes : match_.value().update(now_)) end_.receive(now_, bytes);
        }
    }
    /// Why the client gave up.
    std::string complaint() {
        deliver();
        return match_.value().ending().value_or(Ending{}).text;
    }

    Game game_ = outpost::game();
    ReplayHeader header_ = make_header(game_.info, {.level = "arena"});
    Time now_{};
    WireEnd<detail::ServerChannel> end_{{"", "outpost"}, now_};
    detail::Link& link_ = end_.link;
    std::optional<Match> match_;
};

TEST_F(BadServers, TwoStatesAtOnce) {
    welcome();
    say(detail::Start{});
    say(detail::Start{});
    EXPECT_THAT(complaint(), HasSubstr("second state"));
}

TEST_F(BadServers, InputAwaitedFromBeforeTheState) {
    welcome();
    say(detail::Start{.tick = 2'000'000'000, .state = {1}, .awaited = true});
    EXPECT_THAT(complaint(), HasSubstr("awaits input"));
}

TEST_F(BadServers, AStatePastTheLastTick) {
    welcome();
    say(detail::Start{.tick = 1U << 31, .state = {1}});
    EXPECT_THAT(complaint(), HasSubstr("out of reach"));
}

TEST_F(BadServers, AStateThatWouldUnpackPastTheLimit) {
    welcome();
    // The head of a zstd frame that holds 256 MiB and a byte.
    say(detail::Start{.tick = 5, .state = {0x28, 0xB5, 0x2F, 0xFD, 0xA0, 1, 0, 0, 0x10}});
    EXPECT_THAT(complaint(), HasSubstr("at most 256 MiB"));
}

TEST_F(BadServers, TicksOnALaneThatIsAlwaysRead) {
    welcome();
    link_.send(detail::Lane::bulk, encode(detail::ServerMessage(detail::Frame{})));
    EXPECT_THAT(complaint(), HasSubstr("wrong lane"));
}

TEST_F(BadServers, EndlessRequestsForStates) {
    welcome();
    say(detail::Start{});
    for (std::uint32_t request = 0; request < 600; ++request) say(StateWanted{request, 1000});
    EXPECT_THAT(complaint(), HasSubstr("too many states"));
}

TEST_F(BadServers, EndlessPreviews) {
    welcome(Mode::predict);
    for (Tick tick = 0; tick <= limits::predicted_ticks; ++tick) say(detail::Preview{1});
    EXPECT_THAT(complaint(), HasSubstr("too far ahead"));
}

TEST_F(BadServers, TooManyMembers) {
    welcome();
    say(detail::Roster{std::vector<Member>(limits::players + limits::spectators + 1)});
    EXPECT_THAT(complaint(), HasSubstr("list of members"));
}

TEST_F(BadServers, ASetupThatThePredictorCannotPlay) {
    header_.setup.players = 9;
    welcome(Mode::thin);
    EXPECT_THAT(complaint(), HasSubstr("players, not 9"));
}

}  // namespace
}  // namespace lockstep::net::test
