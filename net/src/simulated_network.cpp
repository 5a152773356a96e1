#include <lockstep/net/simulated_network.hpp>

namespace lockstep::net {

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
