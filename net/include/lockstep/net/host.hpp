#pragma once

#include <filesystem>
#include <functional>
#include <memory>

#include <lockstep/net/match.hpp>
#include <lockstep/net/server.hpp>

namespace lockstep::net {

struct HostOptions {
    /// `fields`, `refereed`, `can_restore` and `serves_scenes` are filled in from the game and from `relay`.
    ServerOptions server;
    /// The host's own client. As a spectator it takes no slot. Its content and password are the server's.
    MatchOptions own{.name = "host", .role = Role::spectator};
    /// Leaves the hashes to a majority of the players. Then `own.mode` may be `record_only`.
    bool relay = false;
    /// Where to write a desync's bundle; by default beside the recording, as NAME.desync-TICK-SLOT.bundle.
    std::function<std::filesystem::path(const Evidence&)> bundle_path;
    /// Later desyncs are still reported and mended.
    std::uint32_t max_bundles = 8;
    /// Gets the path of each bundle, or why it could not be written, which does not stop the match.
    std::function<void(const Evidence&, const std::filesystem::path& bundle, const std::string& error)>
        on_evidence;
};

/// A `Server` with a client of its own, which referees, records, supplies snapshots and scenes, and writes a
/// bundle for each desync. It has no socket, thread or clock. See docs/reference/network.md.
class Host {
public:
    /// The `PeerId` of its own client, which the transport must not use.
    static constexpr PeerId own_peer = 0;

    /// Throws `Error` if the game cannot play the header's setup.
    Host(Game game, HostOptions options, Time now);
    Host(Host&&) noexcept;
    Host& operator=(Host&&) noexcept;
    ~Host();

    /// Hand it the transport's connections and datagrams, and pause, kick or finish through it. Do not update
    /// it.
    Server& server();
    Match& own();
    /// Updates both. The output has nothing for or about `own_peer`, unless that joins or goes as a player.
    ServerOutput update(Time now);
    /// That of its own client, but with the round trip, jitter and loss of the worst path to another player.
    ClientStatus status(Time now) const;
    /// The match has ended, and everyone has been told. Then `close` the own match.
    bool closed() const;

private:
    class Core;
    std::unique_ptr<Core> core_;
};

}  // namespace lockstep::net
