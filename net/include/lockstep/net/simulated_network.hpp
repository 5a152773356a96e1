#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include <lockstep/net/types.hpp>
#include <lockstep/sim/random/random.hpp>

namespace lockstep::net {

/// What the way between the server and one client does to each datagram, in either direction.
struct PathFaults {
    /// One way.
    Time delay{};
    /// Up to this much more, which also reorders.
    Time jitter{};
    std::uint32_t loss_percent = 0;
    std::uint32_t duplicate_percent = 0;
    /// Datagrams that arrive up to a second late.
    std::uint32_t straggler_percent = 0;
    /// Datagrams that a false one goes ahead of: a copy that is altered or cut short, noise, or an earlier
    /// datagram of any peer and direction.
    std::uint32_t tamper_percent = 0;
};

enum class Direction { to_server, to_client };

/// A network in memory and on the caller's time, for tests that give the same result for the same seed.
class SimulatedNetwork {
public:
    explicit SimulatedNetwork(std::uint64_t seed) : random_(seed, "network") {}

    /// A peer's path is perfect until this is called. For a partition, set a loss of 100.
    void set_faults(PeerId peer, const PathFaults& faults) { faults_[peer] = faults; }
    void send(Time now, Direction direction, Datagram datagram);
    /// Those that have arrived by `now`, in order.
    std::vector<Datagram> deliver(Time now, Direction direction);

private:
    std::multimap<Time, Datagram>& queue(Direction direction) {
        return direction == Direction::to_server ? to_server_ : to_client_;
    }

    Bytes falsify(const Bytes& real);

    Random random_;
    /// A sample of what has been sent.
    std::vector<Bytes> overheard_;
    std::map<PeerId, PathFaults> faults_;
    std::multimap<Time, Datagram> to_server_;
    std::multimap<Time, Datagram> to_client_;
};

}  // namespace lockstep::net
