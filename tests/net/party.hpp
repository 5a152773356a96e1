#pragma once

/// A host and whole matches of a real game, on a simulated network.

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
    };

    Party(const Game& game, HostOptions options, std::uint64_t seed = 0)
        : host(game, std::move(options), now), network(seed) {}

    Match& join(std::optional<Game> game, MatchOptions options, const PathFaults& path) {
        const PeerId id = players.size() + 1;
        host.server().connect(now, id);
        network.set_faults(id, path);
        players.push_back({id, Match(std::move(game), std::move(options), now)});
        return players.back().match;
    }

    void step() {
        now += std::chrono::milliseconds(16);
        for (const Datagram& one : network.deliver(now, Direction::to_server))
            host.server().receive(now, one.peer, one.bytes);
        for (Datagram& one : host.update(now).datagrams)
            network.send(now, Direction::to_client, std::move(one));
        const std::vector<Datagram> arrived = network.deliver(now, Direction::to_client);
        for (auto& [id, match] : players) {
            for (const Datagram& one : arrived) {
                if (one.peer == id) match.receive(now, one.bytes);
            }
            for (Bytes& bytes : match.update(now))
                network.send(now, Direction::to_server, {id, std::move(bytes)});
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

    Time now{};
    Host host;
    SimulatedNetwork network;
    std::list<Player> players;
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
