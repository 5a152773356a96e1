#include "server/peer.hpp"

#include <algorithm>

#include <lockstep/sim/base/error.hpp>

namespace lockstep::net::detail {
namespace {

/// One window of a lane. More could not be sent yet, and would only be a second copy of the log.
constexpr std::size_t backlog_bytes = 64 << 10;

void stream_frames(Peer& peer, const TickLog& log) {
    while (peer.next_frame < log.sealed() && peer.link.backlog(Lane::urgent) < backlog_bytes) {
        const Bytes& logged = log.frame(peer.next_frame++);
        peer.send(peer.previews ? peer.previews->recode(logged) : Frame{peer.blank_frame.value_or(logged)});
    }
}

// A datagram for each player's input would cost more than the input does. So previews, and the frames that
// only confirm them, wait for a datagram that is about to go anyway, unless they tell the last of a tick's
// input. Between two players, each preview does.
void stream_with_previews(Peer& peer, const TickLog& log, const Sequencer& sequencer, Time now) {
    std::vector<const PendingInput*> pending(sequencer.slots());
    for (std::uint32_t slot = 0; slot < sequencer.slots(); ++slot) {
        const bool playing = sequencer.active(slot) || !sequencer.pending(slot).inputs.empty();
        if (playing && std::ranges::count(peer.slots, slot) == 0) pending[slot] = &sequencer.pending(slot);
    }
    if (!peer.own && !peer.previews->would_complete(pending) && !peer.link.wants_datagram(now)) return;
    stream_frames(peer, log);
    if (peer.link.backlog(Lane::urgent) < backlog_bytes) peer.previews->send(peer.link, pending);
}

}  // namespace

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
    // Play does not wait for hashes, so they go eight at a time, or after 300 ms, to save on headers.
    constexpr Tick small_batch = 8;
    constexpr Tick large_batch = 512;
    if (hurry || !peer.previews) stream_frames(peer, log);

    const bool batching = !hurry && now - peer.hashes_sent < std::chrono::milliseconds(300);
    while (peer.next_hash + (batching ? small_batch : 1) <= log.agreed() &&
           peer.link.backlog(Lane::steady) < backlog_bytes) {
        Agreed agreed{.evidence_from = evidence_from};
        while (peer.next_hash < log.agreed() && agreed.hashes.size() < large_batch)
            agreed.hashes.push_back(log.hash(peer.next_hash++));
        if (peer.blank_frame) std::ranges::fill(agreed.hashes, 0);
        peer.send(agreed);
        peer.hashes_sent = now;
    }
}

void stream_news(Peer& peer, const TickLog& log, const Sequencer& sequencer, Time now) {
    if (peer.schedule_revision != sequencer.revision()) {
        Schedule schedule = sequencer.schedule();
        schedule.due_us -= peer.link.origin().count();
        schedule.pause_requests = peer.pause_requests;
        peer.send(schedule);
        peer.schedule_revision = sequencer.revision();
    }
    if (peer.previews) stream_with_previews(peer, log, sequencer, now);

    // Each such message widens the client's lead, which takes a while to show.
    constexpr Time between_warnings = std::chrono::milliseconds(250);
    const std::uint64_t replaced = peer.member.slot ? sequencer.replaced(*peer.member.slot) : 0;
    if (replaced == peer.replaced_told || now - peer.replaced_told_at < between_warnings) return;
    peer.send(Replaced{replaced});
    peer.replaced_told = replaced;
    peer.replaced_told_at = now;
}

}  // namespace lockstep::net::detail
