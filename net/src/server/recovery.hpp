#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "server/arbiter.hpp"
#include "server/peers.hpp"

namespace lockstep::net::detail {

/// Fetches states from clients: as evidence of a desync, and for clients that have none.
class Recovery {
public:
    /// The two must outlive it.
    Recovery(Peers& peers, Arbiter& arbiter, Time timeout)
        : peers_(&peers), arbiter_(&arbiter), timeout_(timeout) {}

    /// Asks both sides for their state of the first bad tick.
    void open_inquiry(const Verdict& verdict, Time now);
    /// A later hash of a peer that is under inquiry.
    void note_hash(PeerId peer, Hash hash);
    /// Throws `Error` if `peer` was not asked, or gives a joiner a state from before the tick asked for.
    void take_state(Peer& peer, State state);

    struct Closed {
        PeerId wrong = 0;
        Evidence evidence;
    };
    /// The inquiries that are complete or out of time.
    std::vector<Closed> close_inquiries(Time now);
    /// The earliest tick under inquiry.
    std::optional<Tick> oldest_inquiry() const;

    struct Supply {
        /// A state whose sender's hash was the agreed one. It is empty if the sender had none to give.
        std::optional<State> state;
        /// A peer that was asked, and is out of time.
        std::optional<PeerId> defaulter;
    };
    /// Works towards a state of `tick` or later. Call it for as long as one is needed.
    Supply fetch(Tick tick, Time now);
    /// Nobody needs a state any more.
    void stop_fetching() { order_.reset(); }

private:
    struct Request {
        PeerId peer = 0;
        std::uint32_t id = 0;
        Time made{};
    };
    struct Inquiry {
        Evidence evidence;
        Request wrong;
        std::optional<Request> right;
    };
    struct Order {
        Request request;
        Tick earliest_tick = 0;
        /// The sender's `Peer::starts` when it was asked.
        std::uint32_t starts = 0;
        std::optional<State> answer;
    };

    Request ask(Peer& peer, Tick tick, bool exact, Time now);
    bool is_owed(const Request& request) const;
    bool is_late(const Request& request, Time now) const { return now - request.made > 3 * timeout_; }

    Peers* peers_;
    Arbiter* arbiter_;
    Time timeout_;
    std::uint32_t requests_made_ = 0;
    std::vector<Inquiry> inquiries_;
    std::optional<Order> order_;
    /// Saving a state costs its sender time, so those who keep joining cannot ask for more than a few a
    /// second.
    std::optional<Time> last_order_;
};

}  // namespace lockstep::net::detail
