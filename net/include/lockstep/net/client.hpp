#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include <lockstep/net/identity.hpp>
#include <lockstep/net/types.hpp>
#include <lockstep/sim/input.hpp>

namespace lockstep::net {

struct ClientOptions {
    std::string name;
    Role role = Role::player;
    /// What this client will simulate. Only a client that does not simulate may leave it out.
    std::optional<GameIdentity> game;
    /// If false, it reports no hashes and is asked for no states.
    bool simulates = true;
    /// Asks the server for scenes.
    bool wants_scenes = false;
    /// Hands out each tick as it arrives, with no buffer against jitter, as a referee should.
    bool eager = false;
    /// The server must have the very same, so a client with one never joins a match with none.
    std::string password;
    /// To take a slot again.
    std::optional<Ticket> ticket;
    /// The last tick that an earlier connection confirmed. `Confirmed` goes on from the next.
    std::optional<Tick> resume_after;
    Time timeout = std::chrono::seconds(10);
    /// If the ticket does not hold, it joins as a newcomer.
    bool ticket_may_be_stale = false;
    /// The players at this machine, each of whom gets a slot.
    std::uint32_t players = 1;
    /// The caller shows `present_tick` on a guess. The client is then eager, and gets the others' input
    /// early.
    bool predicts = false;
    /// See `Client::set_input_delay`.
    Tick input_delay = 0;
};

/// The handshake has succeeded.
struct Welcomed {
    /// A player's.
    std::optional<Ticket> ticket;
    /// The game hides things from this thin player, so the seed, input and hashes that it gets are blanks,
    /// and there is no replay to record.
    bool scenes_only = false;
};

/// Take on this state, and report its hash. It comes first at the start or on joining, and again after each
/// desync.
struct Started {
    Tick tick = 0;
    /// What another client gave `send_state`. Empty for a new match of `header().setup`.
    Bytes state;
};

/// A tick that everyone agrees on, to be recorded. They come in order, each once, whatever is restored. A
/// client that simulates gets a tick only after reporting its hash, unless it skips the tick or the
/// connection ends.
struct Confirmed {
    Tick tick = 0;
    Hash hash = 0;
    /// The input that led to it. The first has none, unless it follows `resume_after`.
    std::optional<TickInput> input;
    /// This client reported the same hash, so its own state of that tick is good for a keyframe.
    bool matched = false;
};

/// Answer with `send_state`, as soon as the tick has been played.
struct StateWanted {
    std::uint32_t request = 0;
    Tick tick = 0;
    /// Evidence, which must be of that very tick. Otherwise a later, unpredicted one will do.
    bool exact = false;

    LOCKSTEP_FIELDS(request, tick, exact)
};

/// Everyone is told of every desync.
struct Desync {
    Tick tick = 0;
    /// Who is wrong, or for a tie one of those who differ.
    Member member;
    /// The member is this client.
    bool own = false;
    bool undecided = false;

    LOCKSTEP_FIELDS(tick, member, own, undecided)
};

/// What the server's owner gave `send_scene`.
struct SceneArrived {
    Bytes scene;

    LOCKSTEP_FIELDS(scene)
};

/// An `Ending` is the last event.
using ClientEvent = std::variant<Welcomed, Started, Confirmed, StateWanted, Desync, SceneArrived, Ending>;

struct ClientStatus {
    /// Who is connected, this client included.
    std::vector<Member> members;
    /// The players whose input the server is waiting for.
    std::vector<Member> waiting_for;
    /// It follows this client's own request at once, so that a key can toggle it.
    bool paused = false;
    /// It is still far behind the others, after a late join or a restore.
    bool catching_up = false;
    Time round_trip{};
    /// The share of the server's packets that were lost of late, from 0 to 1.
    double loss = 0;
    /// Since the server was last heard.
    Time silence{};
    /// From `add_input` until `next_tick` returns that tick, or prediction is to show it, in ticks, rounded
    /// up.
    std::uint32_t input_delay = 0;
    /// The tick periods in which a tick was due and had not arrived.
    std::uint64_t stalled_ticks = 0;
    Traffic traffic;
    /// The mean deviation of the way from the server.
    Time jitter{};
    /// The ticks for which this client's input missed the server's deadline.
    std::uint64_t replaced_inputs = 0;
};

/// One end of a connection to a `Server`: packets and the time go in, packets and ready ticks come out. It
/// has no socket, thread, clock or simulation; `Match` adds the last. Nothing that the server sends makes it
/// throw. See docs/reference/network.md.
class Client {
public:
    /// Make it once the transport has connected. Throws `Error` for options past the limits.
    Client(ClientOptions options, Time now);
    Client(Client&&) noexcept;
    Client& operator=(Client&&) noexcept;
    ~Client();

    void receive(Time now, ByteView datagram);
    /// The transport has lost the server.
    void disconnect();
    /// Reads what has arrived. Deal with every event before calling anything else.
    std::vector<ClientEvent> poll(Time now);
    /// The datagrams to send now. Call it on every frame, after the rest.
    std::vector<Bytes> flush(Time now);

    /// The input of `tick()`, if it has arrived and its time has come. Step on it, and report the hash. It
    /// lasts until the next `poll`.
    const TickInput* next_tick(Time now);
    /// The decided input of a tick, from the last confirmed one on; null if it has not arrived.
    const TickInput* decided_input(Tick tick) const;
    /// The hash of the oldest state not yet reported: that of `Started`, then that after each `next_tick`.
    void report_hash(Hash hash);
    /// `state` is empty if there is none to give.
    void send_state(const StateWanted& wanted, Tick tick, Bytes state);

    /// The tick for which this player's input is due now, if any. Several may be due in a row.
    std::optional<Tick> input_due(Time now);
    /// That tick's input, for this client's players. Throws `Error` for values out of range or past
    /// `limits::input_bytes`, and the tick stays due.
    void add_input(const TickInput& input);
    /// What `add_input` got for a recent or coming tick, or null. The server may yet overrule it.
    const TickInput* own_input(Tick tick) const;
    /// One past the last tick that `add_input` got; at least `tick()`.
    Tick input_tick() const;
    /// Under prediction, the ticks from an input until it is shown. Otherwise the least such delay, since the
    /// path may need more. Throws `Error` past `limits::input_delay_ticks`.
    void set_input_delay(Tick ticks);

    /// For a client that predicts: the tick whose state is to be shown now, from `tick()` to `input_tick()`.
    Tick present_tick() const;
    /// Another player's input for a tick that is not decided, as player 0, if the server has passed it on.
    const TickInput* early_input(std::uint32_t slot, Tick tick) const;
    /// The first tick for which another player's input would be a guess.
    Tick first_unknown_tick() const;

    void set_paused(bool paused);
    /// Gives up the slot. Go on polling and flushing until `closed`.
    void leave();
    /// The same, for a fault on this side. The server is told why.
    void give_up(Ending why);

    /// The match, with the names known at the start. Only after `Welcomed`.
    const ReplayHeader& header() const;
    /// A player's, after `Welcomed`.
    std::optional<std::uint32_t> slot() const;
    /// Those of all its players, in their order. `slot` is the first.
    std::vector<std::uint32_t> slots() const;
    /// For how long after it was last heard the server keeps its slots. Only after `Welcomed`.
    Time time_to_return() const;
    /// The real time that a tick takes. Only after `Welcomed`.
    Time period() const;
    /// The tick of the state that `next_tick` has led to.
    Tick tick() const;
    /// States from this tick on may be needed as evidence that this client is wrong: stall, rather than
    /// discard one.
    Tick unconfirmed_tick() const;
    /// States from this tick on may be asked for as evidence against a slower peer: keep them if there is
    /// room.
    Tick evidence_tick() const;
    /// How far the time is from `tick()` towards the next, from 0 to 1.
    float blend(Time now) const;
    /// The same for `present_tick()`.
    float input_blend(Time now) const;
    ClientStatus status(Time now) const;
    /// The `Ending` has been handed out, and nothing is left to send.
    bool closed() const;

private:
    class Core;
    std::unique_ptr<Core> core_;
};

}  // namespace lockstep::net
