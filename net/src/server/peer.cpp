#include "server/peer.hpp"

#include <algorithm>

#include <lockstep/sim/base/error.hpp>

namespace lockstep::net::detail {

Peer* find_in_match(Peers& peers, std::optional<PeerId> id) {
    const auto found = id ? peers.find(*id) : peers.end();
    return found != peers.end() && found->second.in_match() ? &found->second : nullptr;
}

// A token bucket. At 15 Hz it fills at 540 datagrams a second, and holds 10 seconds' worth.
void charge_datagram(Peer& peer, Time now, Time period) {
    using Seconds = std::chrono::duration<double>;
    // Room for acknowledgements, for each tick's largest input sent twice, and for a snapshot that is owed.
    double rate = 300 + 16 / Seconds(period).count();
    if (!peer.owed_states.empty()) rate += static_cast<double>(most_bulk_rate) / 500;
    // A server that was held up gets several seconds' worth at once.
    const double most = peer.phase == Peer::Phase::handshake ? 2 * rate : 10 * rate;
    peer.packet_tokens =
        std::min(peer.packet_tokens + rate * Seconds(now - peer.tokens_refilled).count(), most) - 1;
    peer.tokens_refilled = now;
    if (peer.packet_tokens < 0 && !peer.own) throw Error("it floods the server with packets");
}

void stream_log(Peer& peer, const TickLog& log, Tick evidence_from, Time now, bool hurry) {
    // One window of the lane. More could not be sent yet, and would only be a second copy of the log.
    constexpr std::size_t backlog_bytes = 64 << 10;
    // Play does not wait for hashes, so they go four at a time, or after 300 ms, to save on headers.
    constexpr Tick small_batch = 4;
    constexpr Tick large_batch = 512;
    while (peer.next_frame < log.sealed() && peer.link.backlog(Lane::urgent) < backlog_bytes)
        peer.send(Frame{log.frame(peer.next_frame++)});

    const bool batching = !hurry && now - peer.hashes_sent < std::chrono::milliseconds(300);
    while (peer.next_hash + (batching ? small_batch : 1) <= log.agreed() &&
           peer.link.backlog(Lane::steady) < backlog_bytes) {
        Agreed agreed{.evidence_from = evidence_from};
        while (peer.next_hash < log.agreed() && agreed.hashes.size() < large_batch)
            agreed.hashes.push_back(log.hash(peer.next_hash++));
        peer.send(agreed);
        peer.hashes_sent = now;
    }
}

}  // namespace lockstep::net::detail
