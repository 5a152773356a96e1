#include <lockstep/net/simulated_network.hpp>

namespace lockstep::net {

Bytes SimulatedNetwork::falsify(const Bytes& real) {
    constexpr std::size_t most_overheard = 64;
    const auto below = [&](std::size_t count) { return random_.below(static_cast<std::uint32_t>(count)); };
    if (overheard_.size() == most_overheard) overheard_.erase(overheard_.begin() + below(most_overheard));
    overheard_.push_back(real);
    Bytes bytes = real;
    switch (below(4)) {
        case 0:
            bytes[below(bytes.size())] ^= static_cast<std::uint8_t>(1U << below(8));
            return bytes;
        case 1:
            bytes.resize(below(bytes.size()));
            return bytes;
        case 2:
            for (std::uint8_t& byte : bytes) byte = static_cast<std::uint8_t>(below(256));
            return bytes;
        default:
            return overheard_[below(overheard_.size())];
    }
}

void SimulatedNetwork::send(Time now, Direction direction, Datagram datagram) {
    const PathFaults& faults = faults_[datagram.peer];
    const auto happens = [&](std::uint32_t percent) { return percent != 0 && random_.below(100) < percent; };
    const auto up_to = [&](Time most) {
        return Time(random_.below(static_cast<std::uint32_t>(most.count()) + 1));
    };
    const auto arrival = [&] {
        const Time usual = now + faults.delay + up_to(faults.jitter);
        return happens(faults.straggler_percent) ? usual + up_to(std::chrono::seconds(1)) : usual;
    };
    if (happens(faults.tamper_percent) && !datagram.bytes.empty())
        queue(direction).emplace(now + faults.delay, Datagram{datagram.peer, falsify(datagram.bytes)});
    if (happens(faults.loss_percent)) return;
    if (happens(faults.duplicate_percent)) queue(direction).emplace(arrival(), datagram);
    queue(direction).emplace(arrival(), std::move(datagram));
}

std::vector<Datagram> SimulatedNetwork::deliver(Time now, Direction direction) {
    std::multimap<Time, Datagram>& waiting = queue(direction);
    std::vector<Datagram> arrived;
    for (auto first = waiting.begin(); first != waiting.end() && first->first <= now;
         first = waiting.erase(first))
        arrived.push_back(std::move(first->second));
    return arrived;
}

}  // namespace lockstep::net
