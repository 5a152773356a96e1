#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <lockstep/net/client.hpp>
#include <lockstep/net/limits.hpp>
#include <lockstep/replay/recorder.hpp>
#include <lockstep/sim/game.hpp>
#include <lockstep/sim/scene.hpp>

namespace lockstep::net {

/// How a client comes by its picture of the match.
enum class Mode {
    /// It steps on the ticks that the server has decided.
    lockstep,
    /// It runs ahead on a guess of the others' input, and rolls back. The game must be able to restore.
    predict,
    /// It runs no simulation, and the server sends scenes.
    thin,
    /// It runs no simulation and sees nothing, but records.
    record_only,
};

constexpr bool simulates(Mode mode) { return mode == Mode::lockstep || mode == Mode::predict; }

/// What `MatchOptions::input` is asked for.
struct InputRequest {
    Tick tick = 0;
    std::uint32_t slot = 0;
    /// The newest state at hand, for a bot to look at. Null if the client runs none.
    const Simulation* simulation = nullptr;
    /// Which of this machine's players has that slot, from 0.
    std::uint32_t local_player = 0;
};

/// What `MatchOptions::guess` is asked for.
struct GuessRequest {
    Tick tick = 0;
    std::uint32_t slot = 0;
    /// The ticks since that player's last known input, from 1.
    Tick age = 1;
};

/// Why a scene is shown.
enum class SceneKind {
    /// It follows the last one.
    next,
    /// It follows the last one, but on a corrected past: smooth what has moved.
    corrected,
    /// It is the first, or comes after a jump.
    cut,
};

struct MatchOptions {
    std::string name;
    Role role = Role::player;
    Mode mode = Mode::lockstep;
    std::string password;
    std::optional<Ticket> ticket;
    /// What is compared with the server's content, if that is not the game's own.
    ContentFiles content;
    Time timeout = std::chrono::seconds(10);

    /// Plays each tick as it arrives, with no buffer against jitter, as a referee should.
    bool eager = false;

    /// Where to record; empty for nowhere. The file is made once the first tick is confirmed. It is an
    /// `Error` if another process is recording there.
    std::filesystem::path record_to;
    RecorderOptions recording;
    /// For past states, as compressed differences. When the unconfirmed ones fill it, play stalls.
    std::size_t history_bytes = std::size_t{64} << 20;
    /// The most ticks that one `update` plays while it catches up.
    std::uint32_t ticks_per_update = 256;

    /// Writes this player's input, as player 0 of `input`, which holds the last values and no commands. It is
    /// called once for each tick and local player, in order. Without it the controls are at rest.
    std::function<void(const InputRequest& request, TickInput& input)> input;
    /// Gets each scene to show. An event comes once, however often its tick is played. Without this function
    /// no scene is made.
    std::function<void(const Scene& scene, SceneKind kind)> on_scene;
    /// Gets the state of each decided tick as it is played, never a guess. A restore may jump either way.
    /// Under prediction that takes a second step for each tick, as recording scenes does.
    std::function<void(const Simulation&)> on_tick;
    /// The handshake has succeeded, so `Match::client` knows the header and the slot.
    std::function<void(const Welcomed&)> on_welcome;
    std::function<void(const Desync&)> on_desync;
    /// `record_to` held a crashed recording or an earlier part of this match, which is now at `kept`.
    std::function<void(const std::filesystem::path& kept)> on_part_kept;
    /// The recording or the ticket cannot be written, as on a full disk. The match goes on.
    std::function<void(const Error&)> on_write_error;

    /// Keeps the ticket while the match lasts, so that a program that is started again after a crash gets its
    /// slots back. By default it is `record_to` with ".ticket" added; an empty path keeps none. It is an
    /// `Error` if the file holds anything else.
    std::optional<std::filesystem::path> ticket_file;
    /// The players at this machine, each of whom gets a slot.
    std::uint32_t players = 1;
    /// See `Match::set_input_delay`.
    Tick input_delay = 0;
    /// The most ticks that are shown on a guess, and so the deepest rollback. On a path that would need more,
    /// the picture falls behind the input by the rest, and the match keeps its pace.
    Tick max_prediction = limits::predicted_ticks;
    /// Guesses another player's input. `input` holds the last known values, as player 0, and without this
    /// function those are the guess. It is asked many times for one tick, and must give the same for the
    /// same.
    std::function<void(const GuessRequest& request, TickInput& input)> guess;
};

struct MatchStatistics {
    /// The last confirmed tick and its hash.
    std::optional<Tick> confirmed_tick;
    Hash confirmed_hash = 0;
    /// The first tick of the recording.
    std::optional<Tick> first_tick;
    std::uint32_t desyncs = 0;
    /// Snapshots taken on after a desync of its own.
    std::uint32_t restores = 0;
    std::uint32_t reconnects = 0;
    std::uint64_t rollbacks = 0;
    /// Steps done again after a wrong guess.
    std::uint64_t replayed_ticks = 0;
    std::size_t history_bytes = 0;
    /// All steps of the simulation.
    std::uint64_t steps = 0;
    /// How many of the shown ticks are played on a guess now.
    Tick predicted_ticks = 0;
    /// By how many ticks `max_prediction` holds the picture back now, which adds to the input delay.
    Tick held_back_ticks = 0;
    /// The steps that the last update did again.
    Tick rollback_depth = 0;
    /// Those of `ClientStatus`, over all connections.
    std::uint64_t stalled_ticks = 0;
    std::uint64_t replaced_inputs = 0;
};

/// One machine's part in a network match: a `Client`, with the simulation, the recording, the history for
/// evidence, and prediction. It has no socket, thread or clock. See docs/reference/network.md.
class Match {
public:
    /// `game` may be left out in the modes that run no simulation. Make it once the transport has connected.
    Match(std::optional<Game> game, MatchOptions options, Time now);
    Match(Match&&) noexcept;
    Match& operator=(Match&&) noexcept;
    ~Match();

    void receive(Time now, ByteView datagram);
    /// The transport has lost the server.
    void disconnect();
    /// Plays, records and shows what is due, and returns the datagrams to send. Call it on every frame. It
    /// throws what the game throws; `close` then still leaves a valid replay.
    std::vector<Bytes> update(Time now);

    void set_paused(bool paused);
    /// Under prediction, the ticks from an input until it is shown, each of which makes rollbacks a tick
    /// shallower. Otherwise the least such delay. Throws `Error` past `limits::input_delay_ticks`.
    void set_input_delay(Tick ticks);
    /// Replaces `MatchOptions::on_tick`. Do not call it from there, nor on the match of a `Host`.
    void set_on_tick(std::function<void(const Simulation&)> on_tick);
    /// Gives up the slot. Go on updating until `closed`.
    void leave();
    /// The same for a program that cannot wait: returns the datagrams of one goodbye, and runs nothing of the
    /// game.
    std::vector<Bytes> hang_up(Time now);
    /// From the loss of a connection until a new one is welcomed, or the slot is no longer kept.
    bool reconnecting() const;
    /// Whether the connection has ended in a way that `reconnect` may mend, and the server, as of the last
    /// update, would still keep its slot.
    bool can_reconnect() const;
    /// Starts over on a new connection, with the same slot and the same recording. A server whose match has
    /// another setup is given up.
    void reconnect(Time now);
    /// Finishes the recording, at the last confirmed tick. Returns false if there was none. Throws the
    /// `Error` that ended it early, if one did.
    bool close();
    /// Drops a recording that is not closed, and puts back the file that it was to replace.
    void discard();

    /// Set once the connection is over.
    const std::optional<Ending>& ending() const;
    /// It is over, and nothing is left to send.
    bool closed() const;
    const Client& client() const;
    /// The state that is shown, which under prediction is a guess. Null while there is none.
    const Simulation* simulation() const;
    /// For `Stage::set_blend`.
    float blend(Time now) const;
    MatchStatistics statistics() const;

private:
    class Core;
    std::unique_ptr<Core> core_;
};

}  // namespace lockstep::net
