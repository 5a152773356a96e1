#include <map>

#include <lockstep/net/enet/listener.hpp>
#include <lockstep/net/host.hpp>
#include <lockstep/net/limits.hpp>

#include "socket.hpp"

namespace lockstep::net::enet {

struct Listener::Parts {
    /// With room for more handshakes than the server keeps, so that it is the server that picks who goes.
    explicit Parts(const Address& wanted)
        : socket(wanted, limits::players + limits::spectators + 2 * limits::handshakes),
          address{wanted.host, socket.port()} {}

    Socket socket;
    Address address;
    PeerId last_id = Host::own_peer;
    std::map<PeerId, ENetPeer*> peers;
    std::map<const ENetPeer*, PeerId> ids;
};

Listener::Listener(const Address& address) : parts_(std::make_unique<Parts>(address)) {}
Listener::~Listener() = default;

const Address& Listener::address() const { return parts_->address; }
Traffic Listener::traffic() const { return parts_->socket.traffic(); }
void Listener::wait(Time most) { parts_->socket.wait(most); }

void Listener::deliver(Server& server, Time now) {
    Parts& parts = *parts_;
    parts.socket.poll([&](ENetEventType type, ENetPeer& peer, ByteView bytes) {
        if (const auto known = parts.ids.find(&peer); known != parts.ids.end()) {
            const PeerId id = known->second;
            if (type == ENET_EVENT_TYPE_RECEIVE) return server.receive(now, id, bytes);
            parts.ids.erase(known);
            parts.peers.erase(id);
            server.disconnect(now, id);
        }
        if (type != ENET_EVENT_TYPE_CONNECT) return;
        const PeerId id = ++parts.last_id;
        parts.ids[&peer] = id;
        parts.peers[id] = &peer;
        server.connect(now, id);
    });
}

void Listener::send(const ServerOutput& output) {
    Parts& parts = *parts_;
    for (const Datagram& datagram : output.datagrams) {
        if (const auto found = parts.peers.find(datagram.peer); found != parts.peers.end())
            parts.socket.send(*found->second, datagram.bytes);
    }
    parts.socket.flush();
    for (const PeerId id : output.closed) {
        const auto found = parts.peers.find(id);
        if (found == parts.peers.end()) continue;
        enet_peer_disconnect_now(found->second, 0);
        parts.ids.erase(found->second);
        parts.peers.erase(found);
    }
}

}  // namespace lockstep::net::enet
