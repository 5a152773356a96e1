#pragma once

#include <optional>
#include <vector>

#include <lockstep/net/server.hpp>

#include "server/arbiter.hpp"
#include "server/door.hpp"
#include "server/log.hpp"
#include "server/peers.hpp"
#include "server/recovery.hpp"
#include "server/sequencer.hpp"

namespace lockstep::net {

/// Joins the server's parts. `membership.cpp` has who comes and goes and what they say; `progress.cpp` has
/// what time brings; `server.cpp` has the public face.
class Server::Core {
public:
    explicit Core(ServerOptions chosen);

    void connect(Time now, PeerId id, bool own);
    void receive(Time now, PeerId id, ByteView datagram);
    /// Takes `peer` out of the match, and tells it why.
    void drop(Time now, detail::Peer& peer, Ending why);
    ServerOutput update(Time now);
    std::vector<Member> members() const;

    ServerOptions options;
    detail::Peers peers;
    detail::Log log{options.log_bytes};
    detail::Sequencer sequencer{options, log};
    bool start_now = false;
    bool started = false;
    std::optional<Ending> ending;

private:
    Ending ending_without_players() const;
    void read_messages(Time now, detail::Peer& peer);
    void handle(Time now, detail::Peer& peer, detail::Upward message);
    void admit(Time now, detail::Peer& peer, const detail::Join& join);
    std::optional<Ending> aim_streams(detail::Peer& peer, const detail::Join& join) const;
    detail::Arbiter::Voice voice_of(const detail::Peer& peer) const;

    void start_if_ready(Time now);
    void hand_state(Time now, detail::Peer& peer, const detail::Start& start);
    void run_ticks(Time now);
    void charge_stalls(Time now, Time elapsed);
    void judge(Time now);
    void restore(Time now, detail::Peer& peer);
    void supply_states(Time now);
    void drop_the_overdue(Time now);
    void wind_up(Time now);
    void speak(Time now, detail::Peer& peer, ServerOutput& output);

    detail::Door door_{options};
    detail::Arbiter arbiter_{log};
    detail::Recovery recovery_{peers, arbiter_, options.timeout};
    std::vector<ServerEvent> events_;
    std::optional<Time> updated_;
    std::optional<Time> ending_since_;
    bool roster_changed_ = false;
    /// Whether the player who went last did so of their own accord.
    bool last_player_left_ = false;
};

}  // namespace lockstep::net
