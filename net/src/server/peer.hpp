#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <vector>

#include <lockstep/net/server.hpp>

#include "secure/channel.hpp"
#include "server/sequencer.hpp"
#include "server/tick_log.hpp"
#include "wire/messages.hpp"
#include "wire/previews.hpp"

namespace lockstep::net::detail {

/// The server's side of one connection.
struct Peer {
    enum class Phase {
        handshake,
        /// In the match, with no state: before tick 0, or until a snapshot has come.
        waiting,
        playing,
        /// Found wrong. It goes on sending input, and is restored once it has given its evidence.
        accused,
        /// It has been sent its `End`.
        closing,
    };

    Peer(PeerId peer, const ServerOptions& options, Time now)
        : id(peer),
          channel(options.password, options.header.game),
          link(now),
          since(now),
          tokens_refilled(now) {}

    bool in_match() const { return phase != Phase::handshake && phase != Phase::closing; }
    void send(const ServerMessage& message) { send_to_client(link, message); }
    void enter(Phase next, Time now) {
        phase = next;
        since = now;
    }

    PeerId id;
    ServerChannel channel;
    Link link;
    Phase phase = Phase::handshake;
    Time since;
    bool own = false;
    /// The transport has lost it, or it is not worth a goodbye.
    bool disconnected = false;

    /// With the first of `slots`.
    Member member;
    std::vector<std::uint32_t> slots;
    /// Which of them its next `Frame` is for.
    std::size_t turn = 0;
    bool simulates = false;
    bool wants_scenes = false;
    /// Set for one who gets only scenes: the frame that stands in for every real one.
    std::optional<Bytes> blank_frame;

    /// The next of each that it is to be sent.
    Tick next_frame = 0;
    Tick next_hash = 0;
    Time hashes_sent{};
    std::uint64_t schedule_revision = 0;
    std::uint32_t pause_requests = 0;
    /// The last count of `Replaced` that it was sent, and when.
    std::uint64_t replaced_told = 0;
    Time replaced_told_at{};

    /// The two are for one who predicts.
    std::optional<PreviewSender> previews;
    Tick lead = 0;

    /// While it waits: the earliest tick of a state that will do.
    Tick needs_tick = 0;
    std::uint32_t starts = 0;
    /// The requests for a state that it has yet to answer.
    std::set<std::uint32_t> owed_states;
    /// When it was restored of late.
    std::vector<Time> restores;

    /// How many more datagrams it may send at once.
    double packet_tokens = 0;
    Time tokens_refilled;
    /// The time for which it has held up the others, less a share of the time for which it has not.
    Time stall_debt{};
};

using Peers = std::map<PeerId, Peer>;

/// Null unless that peer is in the match.
Peer* find_in_match(Peers& peers, std::optional<PeerId> id);

/// Counts a datagram against the peer's packet_tokens. Throws `Error` if that is used up.
void charge_datagram(Peer& peer, Time now, Time period);

/// Queues the frames and hashes that `peer` has not had, as far as its link keeps up. `hurry` holds none back
/// for a batch.
void stream_log(Peer& peer, const TickLog& log, Tick evidence_from, Time now, bool hurry);

/// Queues what a peer is told of the ticks that are not sealed: the schedule, the others' input if it
/// predicts, with its frames, and that its own has missed the deadline. Call it after `stream_log`.
void stream_news(Peer& peer, const TickLog& log, const Sequencer& sequencer, Time now);

}  // namespace lockstep::net::detail
