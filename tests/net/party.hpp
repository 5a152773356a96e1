#pragma once

/// A host and whole matches of a real game, on a simulated network.

#include <algorithm>
#include <functional>
#include <list>

#include <lockstep/net/host.hpp>
#include <lockstep/net/simulated_network.hpp>

namespace lockstep::net::test {

class Party {
public:
    struct Player {
        PeerId id;
        Match match;
        bool crashed = false;
    };

    Party(const Game& game, HostOptions options, std::uint64_t seed = 0)
        : host(game, std::move(options), now), network(seed) {}

    Match& join(std::optional<Game> game, MatchOptions options, const PathFaults& path) {
        Match match(std::move(game), std::move(options), now);
        players.push_back({connect(path), std::move(match)});
        return players.back().match;
    }

    void reconnect(Player& player, const PathFaults& path) {
        player.id = connect(path);
        player.match.reconnect(now);
    }

    void step() {
        now += frame - guest_phase;
        for (const Datagram& one : network.deliver(now, Direction::to_server))
            host.server().receive(now, one.peer, one.bytes);
        for (Datagram& one : host.update(now).datagrams) send(Direction::to_client, std::move(one));
        now += guest_phase;
        const std::vector<Datagram> arrived = network.deliver(now, Direction::to_client);
        for (auto& [id, match, crashed] : players) {
            if (crashed) continue;
            for (const Datagram& one : arrived) {
                if (one.peer == id) match.receive(now, one.bytes);
            }
            for (Bytes& bytes : match.update(now)) send(Direction::to_server, {id, std::move(bytes)});
        }
    }

    /// Returns false if `done` is not true within `limit`.
    bool run_until(const std::function<bool()>& done, Time limit = std::chrono::minutes(5)) {
        for (const Time end = now + limit; !done() && now < end;) step();
        return done();
    }
    bool run_to(Tick tick) {
        return run_until([&] { return host.own().client().tick() >= tick; }, std::chrono::hours(3));
    }
    bool run_out() {
        return run_until([&] {
            return host.closed() && std::ranges::all_of(players, [](const Player& one) {
                       return one.crashed || one.match.closed();
                   });
        });
    }
    void run_for(Time span) {
        run_until([] { return false; }, span);
    }

    Time now{};
    Time frame = std::chrono::milliseconds(16);
    /// How long after the host's frame the guests have theirs.
    Time guest_phase{};
    Host host;
    SimulatedNetwork network;
    std::list<Player> players;
    std::function<void(Direction, const Datagram&)> on_send;

private:
    PeerId connect(const PathFaults& path) {
        host.server().connect(now, ++last_peer_);
        network.set_faults(last_peer_, path);
        return last_peer_;
    }

    void send(Direction direction, Datagram datagram) {
        if (on_send) on_send(direction, datagram);
        network.send(now, direction, std::move(datagram));
    }

    PeerId last_peer_ = 0;
};

/// Wanders and presses buttons, alike for the same tick and slot.
inline std::function<void(const InputRequest&, TickInput&)> restless_hand(
    const std::vector<Control>& controls) {
    return [controls](const InputRequest& request, TickInput& input) {
        Random random(request.tick / 6 * 32 + request.slot, "hand");
        for (std::size_t i = 0; i < controls.size(); ++i)
            input.values(0)[i] = random.between(controls[i].min, controls[i].max);
    };
}

}  // namespace lockstep::net::test
