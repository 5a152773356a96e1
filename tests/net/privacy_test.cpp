#include <gmock/gmock.h>

#include <lockstep/net/greeting.hpp>
#include <lockstep/net/limits.hpp>

#include "net/duel.hpp"
#include "net/table.hpp"
#include "secure/channel.hpp"

namespace lockstep::net::test {
namespace {

using detail::HandshakePacket;

Bytes from_hex(std::string_view digits) {
    Bytes bytes;
    for (std::size_t i = 0; i < digits.size(); i += 2)
        bytes.push_back(static_cast<std::uint8_t>(std::stoi(std::string(digits.substr(i, 2)), nullptr, 16)));
    return bytes;
}

Secret secret_from_hex(std::string_view digits) {
    Secret secret{};
    std::ranges::copy(from_hex(digits), secret.begin());
    return secret;
}

// From the vectors of the Cacophony project, which are in the public domain.
TEST(Noise, MeetsItsPublicTestVector) {
    const Bytes prologue = from_hex("4a6f686e2047616c74");
    const Secret key = secret_from_hex("54686973206973206d7920417573747269616e20706572737065637469766521");
    std::array<detail::NoiseHandshake, 2> sides{
        {{true, prologue, key,
          secret_from_hex("893e28b9dc6ca8d611ab664754b8ceb7bac5117349a4439a6b0569da977c464a")},
         {false, prologue, key,
          secret_from_hex("bbdb4cdbd309f1a1f2e1456967fe288cadd6f712d65dc7b7793d5e63da6b375b")}}};
    const std::vector<std::pair<std::string, std::string>> messages{
        {"4c756477696720766f6e204d69736573",
         "ca35def5ae56cec33dc2036731ab14896bc4c75dbb07a61f879f8e3afa4c7944"
         "79b962b8aff8485742ac32f905ba45369e2465fb59e138a93d67a0d1266b6a54"},
        {"4d757272617920526f746862617264",
         "95ebc60d2b1fa672c1f46a8aa265ef51bfe38e7ccb39ec5be34069f144808843"
         "d6062704d5a9c422a8e834423f8c1feada7e8d0d910a1a2cd030fb584221e3"},
        {"462e20412e20486179656b", "e632c3763d7669067383433197a3baddf146e9e70ad4b4e9e59e0f"},
        {"4361726c204d656e676572", "64c6bee32ea91c8474bb4c21d7a700109ad45af77b29764ba5eb1e"},
        {"4a65616e2d426170746973746520536179",
         "e2fa0bed0603b62d3ccac2ecabbf3fe33f3e86514909b323361626266cb2471cc8"},
        {"457567656e2042f6686d20766f6e2042617765726b",
         "0c01dc9cec1fe4ddd692e8dd32188aa351088dc91183639a53b57aa4692b5ebdef8b8ca111"}};
    for (std::size_t i = 0; i < messages.size(); ++i) {
        const Bytes payload = from_hex(messages[i].first);
        const Bytes sealed = from_hex(messages[i].second);
        detail::NoiseHandshake& writer = sides[i % 2];
        detail::NoiseHandshake& reader = sides[1 - i % 2];
        if (i < 2) {
            EXPECT_EQ(writer.write(payload), sealed);
            EXPECT_EQ(reader.read(ByteView(sealed).first(sealed.size() - 1)), std::nullopt);
            EXPECT_EQ(reader.read(sealed), payload);
            continue;
        }
        Bytes written;
        writer.split().sending.encrypt(i / 2 - 1, {}, payload, written);
        EXPECT_EQ(written, sealed);
        EXPECT_EQ(reader.split().receiving.decrypt(i / 2 - 1, {}, sealed), payload);
    }
    EXPECT_EQ(sides[0].hash(),
              secret_from_hex("f4d03dc34495c95729ea6de9e1b59004b59733102488b3e24bc441e0be208eaf"));
}

// From the appendix of the IRTF's draft-irtf-cfrg-cpace.
TEST(Cpace, MeetsItsPublicTestVector) {
    const auto side = [](std::string_view scalar) {
        return detail::Cpace("Password", from_hex("6f630b425f726573706f6e6465720b415f696e69746961746f72"),
                             from_hex("7e4b4791d6a8ef019b936c79fb7f2c57"), secret_from_hex(scalar));
    };
    const detail::Cpace a = side("da3d23700a9e5699258aef94dc060dfda5ebb61f02a5ea77fad53f4ff0976d08");
    const detail::Cpace b = side("d2316b454718c35362d83d69df6320f38578ed5984651435e2949762d900b80d");
    EXPECT_EQ(a.share(), secret_from_hex("d40fb265a7abeaee7939d91a585fe59f7053f982c296ec413c624c669308f87a"));
    EXPECT_EQ(b.share(), secret_from_hex("08bcf6e9777a9c313a3db6daa510f2d398403319c2341bd506a92e672eb7e307"));
    for (const detail::Cpace* each : {&a, &b}) {
        EXPECT_THAT(each->key({a.share(), from_hex("414461")}, {b.share(), from_hex("414462")}).value(),
                    testing::ElementsAreArray(
                        from_hex("4c5469a16b2364c4b944ebc1a79e51d1674ad47db26e8718154f59faebfaa52d"
                                 "8346f30aa58377117eb20d527f2cbc5c76381f7fd372e89df8239f87f2e02ed1")));
    }
    Secret no_point{};
    no_point.fill(0xFF);
    EXPECT_FALSE(a.key({a.share()}, {no_point}));
    EXPECT_FALSE(a.key({a.share()}, {Secret{}}));
}

TEST(Sealer, OpensEachDatagramOnceInAnyOrderAndNothingElse) {
    const detail::Cipher one{random_secret()};
    const detail::Cipher other{random_secret()};
    detail::Sealer sender({one, other});
    detail::Sealer receiver({other, one});
    const Bytes text{1, 2, 3};
    const Bytes first = sender.seal(text);
    const Bytes second = sender.seal(text);
    const Bytes forgotten = sender.seal(text);
    for (std::size_t bit = 0; bit < 8 * first.size(); ++bit) {
        Bytes altered = first;
        altered[bit / 8] ^= static_cast<std::uint8_t>(1U << bit % 8);
        EXPECT_FALSE(receiver.open(altered)) << bit;
    }
    EXPECT_FALSE(sender.open(first)) << "sent back";
    for (const Bytes& datagram : {second, first}) {
        EXPECT_EQ(receiver.open(datagram), text);
        EXPECT_FALSE(receiver.open(datagram));
    }
    // The nonce's low bits come round again, after long runs of lost datagrams.
    for (int sent = 3; sent <= 1 << 16; ++sent) {
        const Bytes datagram = sender.seal(text);
        EXPECT_TRUE(sent % 30'000 != 0 || receiver.open(datagram));
    }
    EXPECT_FALSE(receiver.open(first));
    EXPECT_FALSE(receiver.open(forgotten));
}

TEST(Privacy, NoNameInputOrSecretIsOnTheWireWithOrWithoutAPassword) {
    const Game game = sticks_game();
    const std::string order = "attack at dawn";
    for (const std::string password : {"", "open sesame"}) {
        Party party(
            game, {.server = {.header = make_header(game.info, {}), .password = password, .last_tick = 20}});
        Bytes wire;
        party.on_send = [&](Direction, const Datagram& one) {
            wire.insert(wire.end(), one.bytes.begin(), one.bytes.end());
        };
        Ticket ticket;
        const Match& match = party.join(
            game,
            {.name = "Scheherazade",
             .password = password,
             .input = [&](const InputRequest&,
                          TickInput& input) { input.add_command(0, Bytes(order.begin(), order.end())); },
             .on_welcome = [&](const Welcomed& welcomed) { ticket = *welcomed.ticket; }},
            {});
        ASSERT_TRUE(party.run_out());
        EXPECT_EQ(match.statistics().confirmed_tick, 20U);
        const auto has = [&](const auto& part) { return !std::ranges::search(wire, part).empty(); };
        EXPECT_TRUE(has(game.info.name)) << "the search works";
        EXPECT_FALSE(has(std::string("Scheherazade")) || has(std::string("sesame")) || has(order) ||
                     has(ticket.token) || has(to_bytes(match.statistics().confirmed_hash)));
    }
}

TEST(Privacy, AClientWithAPasswordJoinsNoServerWithoutIt) {
    Table table(digest_match(1, 10));
    const Guest& careful = table.join({}, {.password = "open sesame"});
    table.run_for(1s);
    EXPECT_EQ(careful.ending.value_or(Ending{}).reason, EndReason::wrong_password);
    EXPECT_EQ(table.gone.at(careful.id).member.name, "");
}

TEST(Privacy, AWholeSessionThatIsPlayedAgainGetsNobodyIn) {
    const Game game = sticks_game();
    Party party(game, {.server = {.header = make_header(game.info, {.players = 2})}});
    std::vector<Bytes> heard;
    party.on_send = [&](Direction direction, const Datagram& one) {
        if (direction == Direction::to_server) heard.push_back(one.bytes);
    };
    const Match& match = party.join(game, {}, {});
    party.run_for(1s);
    party.on_send = nullptr;
    party.host.server().connect(party.now, 7);
    for (const Bytes& datagram : heard) {
        for (const PeerId peer : {1U, 7U}) party.host.server().receive(party.now, peer, datagram);
        party.step();
    }
    EXPECT_EQ(party.host.server().status().members.size(), 1U);
    EXPECT_FALSE(match.ending());
}

TEST(Privacy, TamperingWithHalfOfAllDatagramsChangesNothing) {
    Table table(digest_match(3, 150));
    for (int i = 0; i < 3; ++i) table.join({.delay = 30ms, .jitter = 10ms, .tamper_percent = 50});
    ASSERT_TRUE(table.run_out());
    EXPECT_THAT(table.gone, testing::IsEmpty());
    EXPECT_EQ(table.disagreement(), "");
    for (const Guest& guest : table.guests) EXPECT_EQ(guest.confirmed.size(), 151U);
}

TEST(Privacy, AStrangerNeverGetsMoreBytesThanItSent) {
    Server server(digest_match(1, 10, false));
    for (const PeerId peer : {1U, 2U, 3U}) server.connect({}, peer);
    server.receive({}, 1, hello());
    server.receive({}, 2, ByteView(hello()).first(100));
    server.receive({}, 3,
                   encode(HandshakePacket{.kind = HandshakePacket::Kind::share, .body = Bytes(32, 1)}));
    std::vector<Datagram> sent;
    for (Time now{}; now < 20s; now += 50ms) {
        const ServerOutput output = server.update(now);
        sent.insert(sent.end(), output.datagrams.begin(), output.datagrams.end());
        EXPECT_THAT(output.events, testing::IsEmpty());
    }
    ASSERT_EQ(sent.size(), 1U);
    EXPECT_EQ(sent[0].bytes.size(), hello().size());
    EXPECT_EQ(announced_game(sent[0].bytes), "digest");
}

TEST(Privacy, AServerAnswersAHundredGuessesASecond) {
    ServerOptions options = digest_match(1, 10, false);
    options.password = "open sesame";
    Server server(options);
    std::uint32_t answered = 0;
    for (PeerId peer = 1; peer <= 120; ++peer) {
        Client guesser({.simulates = false, .password = std::to_string(peer)}, {});
        server.connect(Time(peer), peer);
        for (const Time now : {0ms, 1ms}) {
            for (const Bytes& bytes : guesser.flush(now)) server.receive({}, peer, bytes);
            for (const Datagram& one : server.update({}).datagrams) guesser.receive(now, one.bytes);
        }
        answered += guesser.poll(1ms).empty() ? 0 : 1;
    }
    EXPECT_EQ(answered, limits::handshakes_a_second);
}

TEST(Privacy, AServerOfAnotherProtocolIsNamed) {
    Client client({.simulates = false}, {});
    HandshakePacket greeting = detail::decode_handshake(client.flush({}).at(0)).value();
    greeting.kind = HandshakePacket::Kind::greeting;
    greeting.protocol = 99;
    client.receive({}, encode(greeting));
    EXPECT_THAT(std::get<Ending>(client.poll({}).at(0)).text, testing::HasSubstr("protocol 99, not 3"));
}

}  // namespace
}  // namespace lockstep::net::test
