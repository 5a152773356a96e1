#pragma once

/// What client and server say to each other. A message is one byte, its place in its variant, and its fields.
/// The first field of the first message each way stays the protocol's version for ever.

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include <lockstep/net/client.hpp>

#include "link/link.hpp"

namespace lockstep::net::detail {

/// Every input of a tick that is a multiple of this can be read without those before it.
inline constexpr Tick key_frame_ticks = 64;
/// A client that holds this many ticks reads no more, until some are confirmed and played.
inline constexpr Tick buffered_ticks = 16384;

/// Room for the kind and the other fields of a message, beside a payload that has a limit of its own.
inline constexpr std::size_t message_overhead_bytes = 64;

/// One tick's input, from an `InputCodec`: a player's on the way up, and everyone's on the way down.
struct Frame {
    static constexpr Lane lane = Lane::urgent;
    /// The rest of the message, with no length.
    Bytes changes;
};

struct Join {
    static constexpr Lane lane = Lane::steady;
    std::uint32_t protocol = protocol_version;
    std::string name;
    Role role = Role::player;
    bool simulates = true;
    bool wants_scenes = false;
    std::optional<GameIdentity> game;
    Secret password_proof{};
    /// Its token is a proof, and not the token itself.
    std::optional<Ticket> ticket;
    std::optional<Tick> resume_after;
    LOCKSTEP_FIELDS(protocol, name, role, simulates, wants_scenes, game, password_proof, ticket, resume_after)
};

/// The tick of the first `Frame` that a player sends. It names no player: a connection has one slot.
struct FramesFrom {
    static constexpr Lane lane = Lane::urgent;
    Tick tick = 0;
    LOCKSTEP_FIELDS(tick)
};

struct OwnHash {
    static constexpr Lane lane = Lane::steady;
    /// The number of `Start` messages so far, which tells a restored state's hashes from earlier ones.
    std::uint8_t starts = 0;
    Hash hash = 0;
    LOCKSTEP_FIELDS(starts, hash)
};

struct State {
    static constexpr Lane lane = Lane::bulk;
    std::uint32_t request = 0;
    Tick tick = 0;
    Bytes state;
    LOCKSTEP_FIELDS(request, tick, state)
};

struct PauseRequest {
    static constexpr Lane lane = Lane::urgent;
    bool paused = false;
    LOCKSTEP_FIELDS(paused)
};

struct Bye {
    static constexpr Lane lane = Lane::urgent;
    /// Set if the client gives up on the server, and not on the match.
    std::optional<Ending> complaint;
    LOCKSTEP_FIELDS(complaint)
};

using ClientMessage = std::variant<Join, FramesFrom, Frame, OwnHash, State, PauseRequest, Bye>;

struct Challenge {
    static constexpr Lane lane = Lane::steady;
    std::uint32_t protocol = protocol_version;
    Secret challenge{};
    /// For `announced_game`.
    std::string game;
    LOCKSTEP_FIELDS(protocol, challenge, game)
};

struct Welcome {
    static constexpr Lane lane = Lane::bulk;
    ReplayHeader header;
    std::optional<Ticket> ticket;
    std::uint32_t period_us = 0;
    std::optional<Tick> last_tick;
    /// The tick of the first `Frame` and of the first `Agreed` hash.
    Tick streams_from = 0;
    /// The first `Start` is for no earlier tick.
    Tick start_from = 0;
    /// Those of `header`, whose field list leaves them out.
    Revisions revisions;
    LOCKSTEP_FIELDS(header, ticket, period_us, last_tick, streams_from, start_from, revisions)
};

struct Roster {
    static constexpr Lane lane = Lane::bulk;
    std::vector<Member> members;
    LOCKSTEP_FIELDS(members)
};

struct Start {
    static constexpr Lane lane = Lane::bulk;
    Tick tick = 0;
    Bytes state;
    /// The server waits for this player's input from tick 0 on.
    bool awaited = false;
    LOCKSTEP_FIELDS(tick, state, awaited)
};

/// When ticks are due. It comes at the start, and whenever a part changes.
struct Schedule {
    static constexpr Lane lane = Lane::urgent;
    Tick tick = 0;
    /// When the server wants the input of `tick`, on its side's clock of this link.
    std::int64_t due_us = 0;
    bool paused = false;
    /// A bit for each slot that is overdue.
    std::uint32_t waiting = 0;
    /// How many of this client's `PauseRequest` messages have been dealt with.
    std::uint32_t pause_requests = 0;
    LOCKSTEP_FIELDS(tick, due_us, paused, waiting, pause_requests)
};

/// The players among `members` whose bits are set in a `Schedule::waiting`.
std::vector<Member> overdue_members(const std::vector<Member>& members, std::uint32_t waiting);

/// The next hashes that are agreed.
struct Agreed {
    static constexpr Lane lane = Lane::steady;
    std::vector<Hash> hashes;
    /// No state before this tick will be asked for.
    Tick evidence_from = 0;
    LOCKSTEP_FIELDS(hashes, evidence_from)
};

struct End {
    static constexpr Lane lane = Lane::steady;
    Ending ending;
    /// Set if the frames up to this tick are on their way, and are to be waited for.
    std::optional<Tick> tick;
    LOCKSTEP_FIELDS(ending, tick)
};

using ServerMessage = std::variant<Challenge, End, Welcome, Roster, Start, Schedule, Frame, Agreed,
                                   StateWanted, Desync, SceneArrived>;

Bytes encode(const ClientMessage& message);
Bytes encode(const ServerMessage& message);

/// The two throw `Error` for bad bytes.
ClientMessage decode_client_message(ByteView bytes);
ServerMessage decode_server_message(ByteView bytes);

/// The two throw `Error` unless `lane` is the message's own, whose limits it would otherwise get round.
void expect_lane(const ClientMessage& message, Lane lane);
void expect_lane(const ServerMessage& message, Lane lane);

/// The version in a `Join` or a `Challenge`, if it is one and that is not ours. Its other fields may differ.
std::optional<std::uint32_t> foreign_protocol(ByteView bytes);

/// Each puts a message on its lane.
void send_to_server(Link& link, const ClientMessage& message);
void send_to_client(Link& link, const ServerMessage& message);

}  // namespace lockstep::net::detail
