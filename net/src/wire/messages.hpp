#pragma once

/// What client and server say to each other. A message is one byte, its place in its variant, and its fields.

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

/// One tick's input, from an `InputCodec`: everyone's on the way down, and one player's on the way up. The
/// players of one connection take turns. For a client that predicts, it is the changes from the previews.
struct Frame {
    static constexpr Lane lane = Lane::urgent;
    /// The rest of the message, with no length.
    Bytes changes;
};

struct Join {
    static constexpr Lane lane = Lane::steady;
    std::string name;
    Role role = Role::player;
    bool simulates = true;
    bool wants_scenes = false;
    std::optional<GameIdentity> game;
    /// Its token is a proof, and not the token itself.
    std::optional<Ticket> ticket;
    std::optional<Tick> resume_after;
    std::uint32_t players = 1;
    /// It wants previews.
    bool predicts = false;
    /// With a ticket that does not hold, it joins as a newcomer.
    bool ticket_may_be_stale = false;
    LOCKSTEP_FIELDS(name, role, simulates, wants_scenes, game, ticket, resume_after, players, predicts,
                    ticket_may_be_stale)
};

/// The tick of the first `Frame` that a client sends. It names no player: its connection decides that.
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

/// How many ticks before a tick is due this client must show it, for its input to be in time.
struct Lead {
    static constexpr Lane lane = Lane::steady;
    Tick ticks = 0;
    LOCKSTEP_FIELDS(ticks)
};

using ClientMessage = std::variant<Join, FramesFrom, Frame, OwnHash, State, PauseRequest, Bye, Lead>;

/// Input for ticks that are not sealed yet, one for each of some slots. A slot's tick is the one after that
/// of its last preview, or the first with no `Frame` if that is later.
struct Preview {
    static constexpr Lane lane = Lane::urgent;
    /// A bit for each, as a varint.
    std::uint32_t slots = 0;
    /// From the last preview of each slot. It is the rest of the message.
    Bytes changes;
};

/// The slot's next `Preview` is for another tick than that. Its earlier previews from there on are void.
struct PreviewsFrom {
    static constexpr Lane lane = Lane::urgent;
    std::uint8_t slot = 0;
    Tick tick = 0;
    LOCKSTEP_FIELDS(slot, tick)
};

/// How many of this connection's inputs have missed the deadline so far.
struct Replaced {
    static constexpr Lane lane = Lane::steady;
    std::uint64_t inputs = 0;
    LOCKSTEP_FIELDS(inputs)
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
    /// Those of its players. The first is that of the ticket.
    std::vector<std::uint32_t> slots;
    /// For how long after its last word a client may count on being let back in.
    std::uint32_t kept_ms = 0;
    /// Those of `header` too.
    CommandTypes commands;
    /// As `Welcomed::scenes_only`.
    bool scenes_only = false;
    LOCKSTEP_FIELDS(header, ticket, period_us, last_tick, streams_from, start_from, revisions, slots, kept_ms,
                    commands, scenes_only)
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
    /// The `Lead` that all who predict keep, if there are several.
    std::optional<Tick> shared_lead;
    LOCKSTEP_FIELDS(tick, due_us, paused, waiting, pause_requests, shared_lead)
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

using ServerMessage = std::variant<End, Welcome, Roster, Start, Schedule, Frame, Agreed, StateWanted, Desync,
                                   SceneArrived, Preview, PreviewsFrom, Replaced>;

Bytes encode(const ClientMessage& message);
Bytes encode(const ServerMessage& message);

/// The two throw `Error` for bad bytes.
ClientMessage decode_client_message(ByteView bytes);
ServerMessage decode_server_message(ByteView bytes);

/// The two throw `Error` unless `lane` is the message's own, whose limits it would otherwise get round.
void expect_lane(const ClientMessage& message, Lane lane);
void expect_lane(const ServerMessage& message, Lane lane);

/// Each puts a message on its lane.
void send_to_server(Link& link, const ClientMessage& message);
void send_to_client(Link& link, const ServerMessage& message);

}  // namespace lockstep::net::detail
