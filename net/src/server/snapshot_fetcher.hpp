#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "server/hash_consensus.hpp"
#include "server/peer.hpp"

namespace lockstep::net::detail {

/// Fetches states from clients, since the server has none of its own. For a desync it opens a case, and asks
/// the peer that is wrong and one that is right for the first bad tick. For a joiner it asks the most trusted
/// peer, and holds the answer back until that peer's hash of the same tick has proved right.
class SnapshotFetcher {
public:
    /// The two must outlive it.
    SnapshotFetcher(Peers& peers, HashConsensus& consensus, Time timeout)
        : peers_(&peers), consensus_(&consensus), timeout_(timeout) {}

    /// Asks both sides for their state of the first bad tick.
    void open_case(const HashMismatch& mismatch, Time now);
    /// A later hash of a peer that an open case is about.
    void note_hash(PeerId peer, Hash hash);
    /// Throws `Error` if `peer` was not asked, or gives a joiner a state from before the tick asked for.
    void take_state(Peer& peer, State state);

    struct ClosedCase {
        PeerId wrong = 0;
        Evidence evidence;
    };
    /// The cases that are complete or out of time.
    std::vector<ClosedCase> close_cases(Time now);
    /// The earliest tick of an open case.
    std::optional<Tick> oldest_case() const;

    struct FetchResult {
        /// A state whose sender's hash was the agreed one. It is empty if the sender had none to give.
        std::optional<State> state;
        /// A peer that was asked, and is out of time.
        std::optional<PeerId> timed_out;
    };
    /// Works towards a state of `tick` or later. Call it for as long as one is needed.
    FetchResult fetch(Tick tick, Time now);
    /// Nobody needs a state any more.
    void stop_fetching() { fetch_.reset(); }

private:
    struct Request {
        PeerId peer = 0;
        std::uint32_t id = 0;
        Time made{};
    };
    struct DesyncCase {
        Evidence evidence;
        Request wrong;
        std::optional<Request> right;
    };
    struct Fetch {
        Request request;
        Tick earliest_tick = 0;
        /// The sender's `Peer::starts` when it was asked.
        std::uint32_t starts = 0;
        std::optional<State> answer;
    };

    Request ask(Peer& peer, Tick tick, bool exact, Time now);
    bool is_owed(const Request& request) const;
    /// A state may be large and travels on the paced lane, so it gets three timeouts.
    bool is_late(const Request& request, Time now) const { return now - request.made > 3 * timeout_; }

    Peers* peers_;
    HashConsensus* consensus_;
    Time timeout_;
    std::uint32_t requests_made_ = 0;
    std::vector<DesyncCase> cases_;
    std::optional<Fetch> fetch_;
    /// Saving a state costs its sender time, so those who keep joining cannot ask for more than a few a
    /// second.
    std::optional<Time> last_fetch_;
};

}  // namespace lockstep::net::detail
