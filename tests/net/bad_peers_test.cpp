#include <gmock/gmock.h>

#include <lockstep/net/limits.hpp>

#include "net/table.hpp"
#include "net/wire_end.hpp"
#include "wire/messages.hpp"

namespace lockstep::net::test {
namespace {

using detail::Lane;
using testing::HasSubstr;

/// A peer that says what it likes, to a server that is running a match with one free slot.
class BadPeers : public testing::Test {
protected:
    static ServerOptions open_match() {
        ServerOptions options = digest_match(2, 300);
        options.start_with = 1;
        options.can_restore = false;
        return options;
    }

    BadPeers() {
        table_.run_to(10);
        table_.server.connect(table_.now, rogue);
        table_.on_arrival = [this](const Datagram& one) {
            if (one.peer == rogue) end_.receive(table_.now, one.bytes);
        };
        deliver();
    }
    void say(const detail::ClientMessage& message) { send_to_server(link_, message); }
    void deliver() {
        for (int frame = 0; frame < 20; ++frame) {
            for (const Bytes& bytes : end_.flush(table_.now)) table_.server.receive(table_.now, rogue, bytes);
            table_.step();
        }
    }
    void enter(Role role) {
        say(detail::Join{.role = role, .game = table_.identity});
        deliver();
    }
    /// Why the rogue was dropped. The match must go on without a stall.
    std::string verdict() {
        deliver();
        EXPECT_TRUE(table_.run_out());
        EXPECT_EQ(honest_.confirmed.size(), 301U);
        EXPECT_EQ(honest_.client.status(table_.now).stalled_ticks, 0U);
        EXPECT_THAT(table_.closed, testing::Contains(rogue));
        return table_.gone.at(rogue).ending.text;
    }

    static constexpr PeerId rogue = 1000;
    Table table_{open_match()};
    const Guest& honest_ = table_.join();
    WireEnd<detail::ClientChannel> end_{detail::ClientChannel(""), table_.now};
    detail::Link& link_ = end_.link;
};

TEST_F(BadPeers, APacketOfNoLink) {
    table_.server.receive(table_.now, rogue, end_.channel.seal(Bytes(100)));
    EXPECT_THAT(verdict(), HasSubstr("not of this protocol"));
}

TEST_F(BadPeers, AnOversizedMessage) {
    link_.send(Lane::bulk, Bytes(100'000));
    EXPECT_THAT(verdict(), HasSubstr("100000 bytes"));
}

TEST_F(BadPeers, AnOversizedHandshake) {
    link_.send(Lane::steady, Bytes(limits::handshake_bytes + 1));
    EXPECT_THAT(verdict(), HasSubstr("limit is 262144"));
}

TEST_F(BadPeers, AnOversizedName) {
    say(detail::Join{.name = std::string(65, 'n'), .game = table_.identity});
    EXPECT_THAT(verdict(), HasSubstr("name is too long"));
}

TEST_F(BadPeers, OversizedInput) {
    enter(Role::player);
    say(detail::FramesFrom{20});
    say(detail::Frame{Bytes(limits::input_bytes + 1)});
    EXPECT_THAT(verdict(), HasSubstr("limit of 8192 bytes"));
}

TEST_F(BadPeers, AMessageOnAnotherLane) {
    link_.send(Lane::urgent, encode(detail::ClientMessage(detail::Join{.game = table_.identity})));
    EXPECT_THAT(verdict(), HasSubstr("wrong lane"));
}

TEST_F(BadPeers, AFlood) {
    const Bytes packet = link_.flush(table_.now + 1s).at(0);
    for (int i = 0; i < 5000; ++i) table_.server.receive(table_.now, rogue, end_.channel.seal(packet));
    EXPECT_THAT(verdict(), HasSubstr("floods"));
}

TEST_F(BadPeers, NoPlayers) {
    say(detail::Join{.game = table_.identity, .players = 0});
    EXPECT_THAT(verdict(), HasSubstr("number of players"));
}

TEST_F(BadPeers, InputFromASpectator) {
    enter(Role::spectator);
    say(detail::Frame{});
    EXPECT_THAT(verdict(), HasSubstr("not a player"));
}

TEST_F(BadPeers, InputForAnotherPlayer) {
    enter(Role::player);
    say(detail::FramesFrom{20});
    say(detail::Frame{{1, 1}});
    EXPECT_THAT(verdict(), HasSubstr("left over"));
}

TEST_F(BadPeers, InputForTheFarFuture) {
    enter(Role::player);
    say(detail::FramesFrom{4'000'000'000});
    say(detail::Frame{});
    EXPECT_THAT(verdict(), HasSubstr("ahead"));
}

TEST_F(BadPeers, HashesOfTheFuture) {
    enter(Role::spectator);
    for (int i = 0; i < 500; ++i) say(detail::OwnHash{1, 0});
    EXPECT_THAT(verdict(), HasSubstr("yet to come"));
}

TEST_F(BadPeers, HandshakesThatNeverFinishKeepNobodyOut) {
    for (PeerId peer = 2000; peer < 2500; ++peer) table_.server.connect(table_.now, peer);
    table_.step();
    EXPECT_GE(table_.closed.size(), 500 - limits::handshakes);
    const Guest& late = table_.join();
    EXPECT_THAT(verdict(), HasSubstr("took more than 10 s"));
    EXPECT_EQ(late.confirmed.back().tick, 300U);
    EXPECT_THAT(table_.closed, testing::Contains(2499));
}

}  // namespace
}  // namespace lockstep::net::test
