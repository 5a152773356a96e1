#pragma once

#include <cstdint>
#include <optional>
#include <variant>
#include <vector>

#include "server/peer.hpp"

namespace lockstep::net::detail {

/// Who may join, and in which slots. The password is the matter of a peer's channel. A ticket is proved for
/// that channel alone, so a false server learns nothing that it could use.
class Admission {
public:
    /// `options` must outlive it.
    explicit Admission(const ServerOptions& options);

    /// Whether there is room for one more handshake, within `limits::handshakes_a_second`.
    bool may_shake_hands(Time now);
    /// Whether `join` shows the ticket of some slots.
    bool has_ticket(const Peer& peer, const Join& join) const;

    /// Why `peer` may not enter, whatever room there is.
    std::optional<Ending> refusal(const Peer& peer, const Join& join) const;
    /// A server that has no game of its own holds later clients to the field lists of its first player.
    void adopt_fields(const Join& join);

    /// The slots that `join` has the ticket of, or free ones with a new ticket; none if too few are free.
    std::vector<std::uint32_t> take_slots(const Peer& peer, const Join& join, Time now);
    Ticket ticket_of(std::uint32_t slot) const { return {slot, *slots_[slot].token}; }
    /// No one is in the slot now. Its ticket holds until `until`, and then until another player takes the
    /// slot.
    void keep_slot(std::uint32_t slot, Time until) { slots_[slot].kept_until = until; }
    void free_slot(std::uint32_t slot) { slots_[slot] = {}; }
    /// Whether a slot is being kept for a player who was lost.
    bool expects_anyone(Time now) const;

private:
    struct Slot {
        std::optional<Secret> token;
        /// Nothing while its player is connected.
        std::optional<Time> kept_until;
    };

    const ServerOptions* options_;
    GameIdentity identity_;
    std::vector<Slot> slots_;
    std::uint64_t secrets_made_ = 0;
    /// When the handshakes so far would have ended, had each taken its share of a second.
    std::optional<Time> busy_until_;
};

}  // namespace lockstep::net::detail
