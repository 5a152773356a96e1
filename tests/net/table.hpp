#pragma once

/// A server and bare clients on a simulated network. Their game is one number that sums up all input.

#include <deque>
#include <functional>
#include <list>
#include <map>

#include <lockstep/net/client.hpp>
#include <lockstep/net/server.hpp>
#include <lockstep/net/simulated_network.hpp>
#include <lockstep/sim/fields.hpp>

namespace lockstep::net::test {

using namespace std::chrono_literals;

inline GameInfo digest_game() {
    return {
        .name = "digest",
        .controls = {{"move", ControlKind::axis, -127, 127}, {"aim", ControlKind::dial, 0, 65535}, {"fire"}},
        .content = {{"a.toml", "x = 1"}, {"b.toml", "y = 2"}}};
}

inline Hash digest_step(Hash state, const TickInput& input) {
    const auto mix = [&](std::uint64_t value) {
        state = (state ^ value) * 0x9E3779B97F4A7C15 + (state >> 29);
    };
    for (std::uint32_t player = 0; player < input.players(); ++player) {
        mix(input.present(player) ? 1 : 2);
        for (const std::int32_t value : input.values(player)) mix(static_cast<std::uint32_t>(value));
    }
    for (std::uint32_t i = 0; i < input.command_count(); ++i)
        mix(hash_bytes(input.command(i).bytes) + input.command(i).player);
    return state;
}

/// The state is its own hash. A real one is this many times as large.
inline Bytes digest_bytes(Hash state, std::size_t copies = 1) {
    return to_bytes(std::vector<Hash>(copies, state));
}
inline Hash digest_of(ByteView bytes) { return from_bytes<std::vector<Hash>>(bytes).back(); }

class Guest {
public:
    Guest(PeerId peer, ClientOptions options, Time now) : id(peer), client(std::move(options), now) {}

    void update(Time now) {
        for (ClientEvent& event : client.poll(now)) std::visit([&](auto& one) { on(one); }, event);
        while (const TickInput* input = frozen ? nullptr : client.next_tick(now)) {
            state = digest_step(state, *input) + (client.tick() == goes_wrong_at ? id : 0);
            reached();
        }
        for (; unreported_.size() > hash_lag; unreported_.pop_front())
            client.report_hash(unreported_.front());
        std::erase_if(wanted_, [&](const StateWanted& wanted) {
            if (secretive || client.tick() < wanted.tick) return false;
            const Tick tick = wanted.exact ? wanted.tick : client.tick();
            client.send_state(wanted, tick,
                              history_.contains(tick) ? digest_bytes(history_[tick], state_copies) : Bytes{});
            return true;
        });
        history_.erase(history_.begin(),
                       history_.lower_bound(std::min(client.evidence_tick(), client.tick())));
        while (const auto tick = mute ? std::nullopt : client.input_due(now)) {
            TickInput input(1, client.header().controls);
            press(*tick, *client.slot(), input);
            client.add_input(input);
        }
    }

    static void fidget(Tick tick, std::uint32_t slot, TickInput& input) {
        input.values(0)[0] = static_cast<std::int32_t>((tick / 7 + slot) % 255) - 127;
        input.values(0)[1] = static_cast<std::int32_t>(tick * (slot + 1) * 331 % 65536);
        if (tick % 50 == slot) input.add_command(0, Bytes(tick % 300, static_cast<std::uint8_t>(tick)));
    }

    PeerId id;
    Client client;
    std::function<void(Tick, std::uint32_t slot, TickInput&)> press = fidget;
    std::optional<Tick> goes_wrong_at;
    std::size_t hash_lag = 0;
    std::size_t state_copies = 1;
    /// It plays no ticks; it sends no input; it sends no states; it does nothing at all.
    bool frozen = false;
    bool mute = false;
    bool secretive = false;
    bool crashed = false;

    Hash state = 0;
    std::optional<Ticket> ticket;
    std::vector<Tick> starts;
    std::vector<Confirmed> confirmed;
    std::vector<Desync> desyncs;
    std::optional<Ending> ending;

private:
    void reached() { unreported_.push_back(history_[client.tick()] = state); }
    void on(const Welcomed& welcomed) { ticket = welcomed.ticket; }
    void on(const Started& started) {
        state = started.state.empty() ? 0 : digest_of(started.state);
        starts.push_back(started.tick);
        history_.clear();
        unreported_.clear();
        reached();
    }
    void on(Confirmed& one) { confirmed.push_back(std::move(one)); }
    void on(const StateWanted& wanted) { wanted_.push_back(wanted); }
    void on(const Desync& desync) {
        desyncs.push_back(desync);
        if (desync.own) goes_wrong_at.reset();
    }
    void on(const SceneArrived&) {}
    void on(const Ending& end) { ending = end; }

    std::map<Tick, Hash> history_;
    std::deque<Hash> unreported_;
    std::vector<StateWanted> wanted_;
};

inline ServerOptions digest_match(std::uint32_t players, std::optional<Tick> ticks, bool refereed = true) {
    return {.header = make_header(digest_game(), {.players = players}),
            .secret = {7},
            .refereed = refereed,
            .last_tick = ticks};
}

class Table {
public:
    explicit Table(const ServerOptions& options, std::uint64_t seed = 0)
        : server(options), network(seed), identity(identify(options.header)) {
        if (!options.refereed) return;
        server.connect_own(now, ++last_peer);
        referee = &guests.emplace_back(
            last_peer,
            ClientOptions{
                .role = Role::spectator, .game = identity, .eager = true, .password = options.password},
            now);
    }

    Guest& join(const PathFaults& path = {}, ClientOptions options = {}) {
        server.connect(now, ++last_peer);
        network.set_faults(last_peer, path);
        if (options.name.empty()) options.name = "guest " + std::to_string(last_peer);
        if (!options.game) options.game = identity;
        return guests.emplace_back(last_peer, std::move(options), now);
    }

    void step() {
        now += frame;
        for (const Datagram& one : network.deliver(now, Direction::to_server))
            server.receive(now, one.peer, one.bytes);
        ServerOutput output = server_alive ? server.update(now) : ServerOutput{};
        for (Datagram& one : output.datagrams) network.send(now, Direction::to_client, std::move(one));
        closed.insert(closed.end(), output.closed.begin(), output.closed.end());
        for (ServerEvent& event : output.events) {
            if (auto* found = std::get_if<Evidence>(&event)) evidence.push_back(std::move(*found));
            if (auto* one = std::get_if<PeerGone>(&event)) gone.emplace(one->peer, std::move(*one));
        }
        const std::vector<Datagram> arrived = network.deliver(now, Direction::to_client);
        for (const Datagram& one : arrived) {
            if (on_arrival) on_arrival(one);
        }
        for (Guest& guest : guests) {
            if (guest.crashed || guest.client.closed()) continue;
            for (const Datagram& one : arrived) {
                if (one.peer == guest.id) guest.client.receive(now, one.bytes);
            }
            guest.update(now);
            for (Bytes& bytes : guest.client.flush(now))
                network.send(now, Direction::to_server, {guest.id, std::move(bytes)});
        }
    }

    /// Returns false if `done` is not true within `limit`.
    bool run_until(const std::function<bool()>& done, Time limit = 600s) {
        for (const Time end = now + limit; !done() && now < end;) step();
        return done();
    }
    void run_for(Time span) {
        run_until([] { return false; }, span);
    }
    bool run_to(Tick tick) {
        return run_until([&] { return server.status().tick >= tick; });
    }
    bool run_out() {
        return run_until([&] {
            return (server.closed() || !server_alive) && std::ranges::all_of(guests, [](const Guest& guest) {
                       return guest.crashed || guest.client.closed();
                   });
        });
    }

    /// What is wrong with the guests' recordings: a gap, a hash that does not follow, or one that differs.
    std::string disagreement() const {
        std::map<Tick, Hash> seen;
        for (const Guest& guest : guests) {
            const Confirmed* last = nullptr;
            for (const Confirmed& one : guest.confirmed) {
                if (seen.try_emplace(one.tick, one.hash).first->second != one.hash ||
                    (last != nullptr && (one.tick != last->tick + 1 || !one.input ||
                                         one.hash != digest_step(last->hash, *one.input))))
                    return "guest " + std::to_string(guest.id) + " on tick " + std::to_string(one.tick);
                last = &one;
            }
        }
        return "";
    }

    Time now = 1000s;
    Time frame = 8ms;
    Server server;
    bool server_alive = true;
    SimulatedNetwork network;
    GameIdentity identity;
    PeerId last_peer = 0;
    std::list<Guest> guests;
    Guest* referee = nullptr;
    std::vector<Evidence> evidence;
    std::map<PeerId, PeerGone> gone;
    std::vector<PeerId> closed;
    /// Gets each datagram of the server, for a peer that is no guest.
    std::function<void(const Datagram&)> on_arrival;
};

}  // namespace lockstep::net::test
