#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <lockstep/net/client.hpp>
#include <lockstep/replay/recorder.hpp>
#include <lockstep/sim/game.hpp>
#include <lockstep/sim/scene.hpp>

namespace lockstep::net {

/// How a client comes by its picture of the match.
enum class Mode {
    /// It steps on the ticks that the server has decided.
    lockstep,
    /// It also runs ahead on a guess of the others' input, and rolls back. The game must be able to restore.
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
    /// called once for each tick, in order. Without it the controls are at rest.
    std::function<void(const InputRequest& request, TickInput& input)> input;
    /// Gets each scene to show. An event comes once, however often its tick is played. Without this function
    /// no scene is made.
    std::function<void(const Scene& scene, SceneKind kind)> on_scene;
    /// Gets the state of each decided tick as it is played, never a guess. A restore may jump either way.
    std::function<void(const Simulation&)> on_tick;
    /// The handshake has succeeded, so `Match::client` knows the header and the slot.
    std::function<void(const Welcomed&)> on_welcome;
    std::function<void(const Desync&)> on_desync;
    /// `record_to` held a crashed recording or an earlier part of this match, which is now at `kept`.
    std::function<void(const std::filesystem::path& kept)> on_part_kept;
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
    /// throws what the game or the recorder throws; `close` then still leaves a valid replay.
    std::vector<Bytes> update(Time now);

    void set_paused(bool paused);
    /// Gives up the slot. Go on updating until `closed`.
    void leave();
    /// Whether the connection has ended in a way that `reconnect` may mend.
    bool can_reconnect() const;
    /// Starts over on a new connection, with the same slot and the same recording. A server whose match has
    /// another setup is given up.
    void reconnect(Time now);
    /// Finishes the recording, at the last confirmed tick. Returns false if there was none.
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
