#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include <lockstep/net/types.hpp>
#include <lockstep/replay/header.hpp>
#include <lockstep/sim/scene.hpp>

namespace lockstep::net {

struct ServerOptions {
    /// The match, from `make_header`. Its `setup.players` is the number of slots.
    ReplayHeader header;
    /// From `usual_fields`. By default, those of the first player.
    std::optional<Schema> fields;
    /// The source of tickets. Only a test should replace it. No key of a connection follows from it.
    Secret secret = random_secret();
    /// Empty for none. Every client needs the same, that of `connect_own` too.
    std::string password;
    /// Whether one client, given to `connect_own`, decides the hashes. Otherwise most players do.
    bool refereed = false;
    /// Whether the game can load a snapshot. If not, a late client plays every tick since the start.
    bool can_restore = true;
    /// Whether the caller serves thin clients, through `send_scene`.
    bool serves_scenes = false;
    /// Refuses all but thin players, since anyone who simulates or spectates can see the whole match.
    bool thin_only = false;
    /// As if `Server::hide_play` had been called before anyone joined. A `Host` sets it from the first scene.
    bool hides_play = false;
    /// Tick 0 starts when this many players have joined; by default, when every slot is taken.
    std::optional<std::uint32_t> start_with;
    std::optional<Tick> last_tick;
    std::uint32_t max_spectators = 32;
    bool players_may_pause = true;
    /// A multiple of the game's tick rate, for unattended matches. Ticks take at least a millisecond.
    std::uint32_t speed = 1;
    /// For silence, for a handshake, and for keeping the others waiting.
    Time timeout = std::chrono::seconds(10);
    /// How long a lost player's slot is kept for its ticket, and a match with no player waits for one.
    Time grace = std::chrono::seconds(60);
    /// For past inputs and hashes, which late and returning clients read.
    std::size_t log_bytes = std::size_t{64} << 20;
    /// How long a tick that is due waits for a player's input. Then that player's last values stand in for
    /// it, and later ticks do not wait until the player is on time again. By default a tick waits for
    /// everyone.
    std::optional<Time> deadline;
};

struct MatchStarted {};

struct PeerJoined {
    PeerId peer = 0;
    Member member;
    /// It showed a ticket.
    bool returned = false;
};

/// Also for a connection that was refused; its member has no name if it never gave one. There is none for a
/// connection that never answered the server's greeting.
struct PeerGone {
    PeerId peer = 0;
    Member member;
    Ending ending;
    /// The first tick without it.
    Tick tick = 0;
    /// It never got past the handshake.
    bool refused = false;
};

/// What one side of a desync has to show.
struct Testimony {
    Member member;
    /// Its own hashes, from the first bad tick on.
    std::vector<Hash> hashes;
    /// What it gave `Client::send_state` for the first bad tick. Empty if it could not, or did not in time.
    Bytes state;
};

/// A desync, with all that could be collected.
struct Evidence {
    /// The first tick whose hashes differ.
    Tick tick = 0;
    /// A tie: `wrong` and `right` are then just two who differ, and the match ends on the tick before.
    bool undecided = false;
    Testimony wrong;
    Testimony right;
};

using ServerEvent = std::variant<MatchStarted, PeerJoined, PeerGone, Evidence>;

/// What the caller must pass on after an update.
struct ServerOutput {
    std::vector<Datagram> datagrams;
    /// Connections to close, once the datagrams are sent.
    std::vector<PeerId> closed;
    std::vector<ServerEvent> events;
};

struct ServerStatus {
    bool started = false;
    bool paused = false;
    /// The number of ticks whose input is decided.
    Tick tick = 0;
    std::vector<Member> members;
    /// Those whose input is overdue.
    std::vector<Member> waiting_for;
    /// Set once no more ticks will come.
    std::optional<Ending> ending;
};

/// The way to one other machine, as the server measures it.
struct PeerPath {
    PeerId peer = 0;
    Member member;
    Time round_trip{};
    Time jitter{};
    double loss = 0;
    /// Since it was last heard.
    Time silence{};
};

/// A thin client that is ready for scenes.
struct SceneViewer {
    PeerId peer = 0;
    /// All its players; everyone for a spectator.
    PlayerSet players;
    /// What `send_scene` has queued that has not yet arrived. Skip ticks while this is large.
    std::size_t backlog_bytes = 0;
};

/// Orders the players' input, and judges their hashes. It has no socket, thread, clock or simulation; `Host`
/// adds the last. Nothing that a peer sends makes it throw. See docs/reference/network.md.
class Server {
public:
    /// Throws `Error` for options past the limits.
    explicit Server(ServerOptions options);
    Server(Server&&) noexcept;
    Server& operator=(Server&&) noexcept;
    ~Server();

    void connect(Time now, PeerId peer);
    /// For the host's own client, which is never refused for lack of room nor dropped for being slow. In a
    /// refereed match its hashes are the truth, and tick 0 waits for it.
    void connect_own(Time now, PeerId peer);
    /// Bytes from a peer that is not connected are ignored, and so are any that are not authentic.
    void receive(Time now, PeerId peer, ByteView datagram);
    /// The transport has lost `peer`.
    void disconnect(Time now, PeerId peer);

    /// Call every few milliseconds, after handing over what has arrived.
    ServerOutput update(Time now);
    /// The first half of an update, which returns only the datagrams for the client of `connect_own`. If that
    /// runs between the two, its input leaves in the same frame.
    std::vector<Bytes> update_own(Time now);

    /// Starts with the players who have joined so far.
    void start();
    void set_paused(bool paused);
    void kick(Time now, PeerId peer, const std::string& why);
    /// Ends the match on the present tick. Go on updating until `closed`.
    void finish();
    /// The same for a program that cannot wait: its last update, which tells each client once.
    ServerOutput hang_up(Time now);

    /// For a game whose players see different things. From now on thin players get nothing from which they
    /// could simulate: no seed, state, hash or input of others. One who has had those is dropped.
    void hide_play(Time now);
    std::vector<SceneViewer> scene_viewers() const;
    /// Reaches the client whole and in order, as `SceneArrived`.
    void send_scene(PeerId peer, Bytes scene);

    ServerStatus status() const;
    std::vector<PeerPath> paths(Time now) const;
    /// The match has ended, and every client has been told or has timed out.
    bool closed() const;

private:
    class Core;
    std::unique_ptr<Core> core_;
};

}  // namespace lockstep::net
