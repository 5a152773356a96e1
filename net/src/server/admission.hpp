#pragma once

#include <cstdint>
#include <optional>
#include <variant>
#include <vector>

#include "server/peer.hpp"

namespace lockstep::net::detail {

/// The server's side of the handshake: who may join, and in which slot. The server sends each connection a
/// new challenge, and the client proves the password or its ticket against that, so it sends neither, and a
/// proof that is overheard is of no use on another connection.
class Admission {
public:
    /// `options` must outlive it.
    explicit Admission(const ServerOptions& options);

    Secret new_challenge();

    /// Why `peer` may not enter, whatever room there is.
    std::optional<Ending> refusal(const Peer& peer, const Join& join) const;
    /// A server that has no game of its own holds later clients to the field lists of its first player.
    void adopt_fields(const Join& join);

    /// The slot that `join` has the ticket of, or a free one with a new ticket; nothing if all are taken.
    std::optional<Ticket> take_slot(const Join& join, Time now);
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
};

}  // namespace lockstep::net::detail
