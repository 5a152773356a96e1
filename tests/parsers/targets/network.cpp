// The packets that a server and a client get. Each part is an `Act` and its bytes, so that mutations reach
// the messages as well as the datagrams that carry them.

#include <lockstep/net/host.hpp>
#include <lockstep/present/stage.hpp>
#include <lockstep/replay/delta.hpp>

#include "net/wire_end.hpp"
#include "parsers/games.hpp"
#include "parsers/parts.hpp"
#include "parsers/target.hpp"
#include "wire/messages.hpp"

namespace lockstep::parsers {
namespace {

using net::Time;
using net::detail::ClientChannel;
using net::detail::HandshakePacket;
using net::detail::Lane;
using net::detail::Link;
using net::detail::ServerChannel;

/// The first three send a message on the lane of that number. A `datagram` is sealed with the right key, and
/// a `forgery` is not.
enum class Act : std::uint8_t { urgent, steady, bulk, datagram, wait, forgery, count };

constexpr Time frame_time = std::chrono::milliseconds(40);
constexpr net::PeerId stranger = 1;
constexpr std::array modes{net::Mode::lockstep, net::Mode::predict, net::Mode::thin, net::Mode::record_only};

/// A state travels compressed, with a checksum. An input holds it plain.
template <class Kind, class Message>
Bytes with_state(ByteView bytes, Message (*decode)(ByteView), Bytes (*convert)(ByteView)) {
    Bytes changed(bytes.begin(), bytes.end());
    accepts([&] {
        Message message = decode(bytes);
        auto* holder = std::get_if<Kind>(&message);
        if (holder == nullptr || holder->state.empty()) return;
        holder->state = convert(holder->state);
        changed = net::detail::encode(message);
    });
    return changed;
}

Bytes compressed(ByteView state) { return DeltaEncoder().encode({}, state); }
Bytes decompressed(ByteView state) { return apply_delta({}, state); }

/// The library's side of one connection, with a `Link` at the other end that says whatever it is told to.
template <class Channel>
class Side {
public:
    explicit Side(Channel channel) : end(std::move(channel), {}) {}
    virtual ~Side() = default;

    virtual Bytes convert_state(ByteView message, Bytes (*convert)(ByteView)) const = 0;

    /// Returns the messages that the library has sent.
    std::vector<std::pair<Lane, Bytes>> pass_frame() {
        now_ += frame_time;
        for (const Bytes& datagram : end.flush(now_)) receive(datagram);
        // Forged datagrams make the library acknowledge what this link never sent.
        for (const Bytes& datagram : update()) accepts([&] { end.receive(now_, datagram); });
        std::vector<std::pair<Lane, Bytes>> messages;
        for (const Lane lane : net::detail::all_lanes) {
            while (std::optional<Bytes> message = end.link.next(lane)) messages.emplace_back(lane, *message);
        }
        return messages;
    }

    void perform(ByteView input) {
        while (!end.channel.is_open()) pass_frame();
        for (const ByteView part : parts_of(input)) {
            const auto act = static_cast<Act>(part[0] % static_cast<int>(Act::count));
            if (act == Act::datagram) {
                receive(end.channel.seal(part.subspan(1)));
            } else if (act == Act::forgery) {
                receive(part.subspan(1));
            } else if (act == Act::wait) {
                if (part.size() > 1) now_ += part[1] * frame_time;
                pass_frame();
            } else {
                end.link.send(static_cast<Lane>(act), convert_state(part.subspan(1), compressed));
            }
        }
        for (int frame = 0; frame < 3; ++frame) pass_frame();
    }

    net::test::WireEnd<Channel> end;

protected:
    virtual void receive(ByteView datagram) = 0;
    virtual std::vector<Bytes> update() = 0;

    Time now_{};
};

class HostSide final : public Side<ClientChannel> {
public:
    explicit HostSide(std::uint8_t variety)
        : Side(ClientChannel("")), host(ledger(), options(variety), now_) {
        // The stranger of an odd variety joins late.
        for (int frame = 0; frame < (variety % 2 == 1 ? 16 : 0); ++frame) pass_frame();
        end = {ClientChannel(""), now_};
        host.server().connect(now_, stranger);
    }

    Bytes convert_state(ByteView message, Bytes (*convert)(ByteView)) const override {
        return with_state<net::detail::State>(message, net::detail::decode_client_message, convert);
    }

    net::Host host;

private:
    static net::HostOptions options(std::uint8_t variety) {
        return {.server = {.header = make_header(ledger().info, {.players = 2}),
                           .secret = {},
                           .start_with = variety % 2 == 1 ? 1 : 2,
                           .last_tick = 20},
                .own = {.name = "host", .role = net::Role::player},
                .relay = variety / 4 % 2 == 1,
                .bundle_path = [](const net::Evidence&) { return scratch_path("bundle"); }};
    }

    void receive(ByteView datagram) override {
        expect_accepted("a packet", [&] { host.server().receive(now_, stranger, datagram); });
    }

    std::vector<Bytes> update() override {
        net::ServerOutput output;
        expect_accepted("the host's update", [&] { output = host.update(now_); });
        std::vector<Bytes> datagrams;
        datagrams.reserve(output.datagrams.size());
        for (net::Datagram& one : output.datagrams) datagrams.push_back(std::move(one.bytes));
        return datagrams;
    }
};

class ClientSide final : public Side<ServerChannel> {
public:
    /// With another seed than the host's, it goes out of step.
    ClientSide(std::uint8_t variety, std::uint64_t extra_seed)
        : Side({"", "ledger"}),
          match(reseeded(extra_seed),
                {.name = "guest",
                 .mode = modes[variety % modes.size()],
                 .record_to = variety / 4 % 2 == 1 ? scratch_path("joined") : "",
                 .input =
                     [](const net::InputRequest& request, TickInput& input) {
                         input.values(0)[0] = static_cast<std::int32_t>(request.tick % 7);
                         if (request.tick % 4 == 0) input.add_command(0, bytes_of("go"));
                     },
                 .on_scene = [this](const Scene& scene, net::SceneKind) { show(scene); }},
                now_) {}

    Bytes convert_state(ByteView message, Bytes (*convert)(ByteView)) const override {
        return with_state<net::detail::Start>(message, net::detail::decode_server_message, convert);
    }

    net::Match match;

private:
    static Game reseeded(std::uint64_t extra_seed) {
        Game game = ledger();
        game.create = [extra_seed, create = game.create](Setup setup) {
            setup.seed += extra_seed;
            return create(setup);
        };
        return game;
    }

    void show(const Scene& scene) {
        stage_.play(scene);
        stage_.set_blend(match.blend(now_));
        stage_.draw({}, picture_);
        stage_.hud(0);
    }

    void receive(ByteView datagram) override { match.receive(now_, datagram); }
    std::vector<Bytes> update() override { return match.update(now_); }

    present::Stage stage_{std::make_shared<present::Looks>()};
    present::Picture picture_;
};

void pass_on(auto& from, auto& to, Bytes& heard) {
    for (const auto& [lane, message] : from.pass_frame()) {
        to.end.link.send(lane, message);
        add_part(heard, Bytes{static_cast<std::uint8_t>(lane)}, to.convert_state(message, decompressed));
    }
    add_part(heard, Bytes{static_cast<std::uint8_t>(Act::wait)});
}

/// What a host or a client hears in real matches. The first byte of each is its variety.
std::vector<Bytes> overheard(bool by_host) {
    std::vector<Bytes> seeds;
    for (std::uint8_t variety = 0; variety < 8; ++variety) {
        HostSide host(variety);
        ClientSide client(variety, variety == 0 || variety == 4 ? 1 : 0);
        Bytes upward{variety};
        Bytes downward{variety};
        for (int frame = 0; frame < 60; ++frame) {
            pass_on(client, host, upward);
            pass_on(host, client, downward);
        }
        // Variety 4 is a tie on tick 0.
        LOCKSTEP_ASSERT(client.match.client().tick() > 0 || variety == 4, "the match of a seed never starts");
        Bytes& seed = seeds.emplace_back(by_host ? upward : downward);
        Link link(Time{});
        link.send(Lane::bulk, bytes_of("more"));
        add_part(seed, Bytes{static_cast<std::uint8_t>(Act::datagram)}, link.flush({}).front());
    }
    return seeds;
}

/// Lays `changes` over one packet of a real handshake, with a checksum that fits. Their first byte says
/// which.
void spoil_handshake(ByteView changes) {
    if (changes.empty()) return;
    net::test::WireEnd client(ClientChannel("open sesame"), {});
    net::test::WireEnd server(ServerChannel("open sesame", "ledger"), {});
    int packets = 0;
    const auto carry = [&](auto& from, auto& to, Time now) {
        for (Bytes& datagram : from.flush(now)) {
            if (datagram.size() == HandshakePacket::size && packets++ == changes[0] % 5) {
                datagram.resize(HandshakePacket::size - sizeof(Hash));
                for (std::size_t i = 1; i < changes.size(); ++i)
                    datagram[(i - 1) % datagram.size()] ^= changes[i];
                const Bytes checksum = to_bytes(hash_bytes(datagram));
                datagram.insert(datagram.end(), checksum.begin(), checksum.end());
            }
            expect_accepted("a packet", [&] { to.receive(now, datagram); });
        }
    };
    for (Time now{}; now < 10 * frame_time; now += frame_time) {
        carry(client, server, now);
        carry(server, client, now);
    }
    LOCKSTEP_ASSERT(!client.channel.is_open() || client.channel.binding() == server.channel.binding(),
                    "the two ends of a channel have different keys");
}

}  // namespace

Target handshake_target() {
    std::vector<Bytes> seeds;
    for (std::uint8_t packet = 0; packet < 5; ++packet) seeds.emplace_back(128).front() = packet;
    return {seeds, spoil_handshake};
}

Target server_target() {
    return {overheard(true), [](ByteView input) {
                if (!input.empty()) HostSide(input[0]).perform(input.subspan(1));
            }};
}

Target client_target() {
    return {overheard(false), [](ByteView input) {
                if (input.empty()) return;
                ClientSide client(input[0], 0);
                accepts([&] { client.perform(input.subspan(1)); });
                client.match.close();
            }};
}

}  // namespace lockstep::parsers
