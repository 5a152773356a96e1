#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include <lockstep/sim/base/types.hpp>
#include <lockstep/sim/fields/list.hpp>

namespace lockstep::net {

/// Peers of different versions refuse each other.
inline constexpr std::uint32_t protocol_version = 3;

/// A reading of the caller's steady clock, from any origin, or the span between two.
using Time = std::chrono::microseconds;

/// The caller's name for one connection. It must not be used again for another.
using PeerId = std::uint64_t;

/// A packet between the server and `peer`. A transport may lose, repeat, reorder and alter them.
struct Datagram {
    PeerId peer = 0;
    Bytes bytes;
};

/// Datagrams as they are encrypted, without the transport's own headers.
struct Traffic {
    std::uint64_t bytes_sent = 0;
    std::uint64_t bytes_received = 0;
};

enum class Role : std::uint8_t { player, spectator };
LOCKSTEP_ENUM(Role, player, spectator)

using Secret = std::array<std::uint8_t, 32>;

/// From the system's source of randomness.
Secret random_secret();

/// The right to take a connection's slots again after losing it. Keep it out of logs.
struct Ticket {
    /// The first of them.
    std::uint32_t slot = 0;
    Secret token{};

    friend bool operator==(const Ticket&, const Ticket&) = default;
    LOCKSTEP_FIELDS(slot, token)
};

/// `SLOT:HEX`.
std::string to_text(const Ticket& ticket);
/// Throws `Error`, which does not quote the text.
Ticket parse_ticket(std::string_view text);

enum class EndReason : std::uint8_t {
    /// The match reached its last tick, or had none and its last player left.
    finished,
    /// Its host ended it before that.
    stopped,
    /// This client asked to go.
    left,
    /// It broke off: the players left before its last tick, or the last of them or the host was lost.
    abandoned,
    /// The players' hashes differ, and none has a majority.
    undecided,
    wrong_protocol,
    wrong_game,
    wrong_content,
    wrong_password,
    wrong_ticket,
    full,
    /// Nobody can give this client the state or the ticks that it needs.
    unavailable,
    /// Nothing was heard for too long, or the transport gave up.
    lost,
    /// It kept the others waiting for too long.
    stalled,
    /// It broke the protocol or a limit.
    misbehaved,
    /// Its state is wrong, and a snapshot cannot or did not mend that.
    desynced,
    kicked,
    /// Another connection showed this slot's ticket.
    replaced,
};
LOCKSTEP_ENUM(EndReason, finished, stopped, left, abandoned, undecided, wrong_protocol, wrong_game,
              wrong_content, wrong_password, wrong_ticket, full, unavailable, lost, stalled, misbehaved,
              desynced, kicked, replaced)

/// Whether play came to an end with nothing wrong: it is `finished`, `stopped` or `left`.
bool ended_in_order(EndReason reason);

/// The enumerator's name.
std::string to_text(EndReason reason);

/// Why a connection or a match is over.
struct Ending {
    EndReason reason = EndReason::finished;
    /// For people. It may quote a peer, so escape it for a terminal.
    std::string text;

    LOCKSTEP_FIELDS(reason, text)
};

/// Someone in a match. The name is the peer's own choice, so escape it for a terminal.
struct Member {
    std::string name;
    /// None for a spectator.
    std::optional<std::uint32_t> slot;

    friend bool operator==(const Member&, const Member&) = default;
    LOCKSTEP_FIELDS(name, slot)
};

/// Such as "Ann (player 2)" or "Ann (spectator)".
std::string to_text(const Member& member);

}  // namespace lockstep::net
