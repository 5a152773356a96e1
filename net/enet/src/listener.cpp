#include <map>

#include <lockstep/net/enet/listener.hpp>
#include <lockstep/net/greeting.hpp>
#include <lockstep/net/host.hpp>

#include "socket.hpp"

namespace lockstep::net::enet {

/// A connection is a route. It starts with a hello, and lasts until the server closes it.
struct Listener::Parts {
    explicit Parts(const Address& wanted) : socket(wanted), address{wanted.host, socket.port()} {}

    Socket socket;
    Address address;
    PeerId last_id = Host::own_peer;
    std::map<PeerId, Route> routes;
    std::map<Route, PeerId> ids;
};

Listener::Listener(const Address& address) : parts_(std::make_unique<Parts>(address)) {}
Listener::~Listener() = default;

const Address& Listener::address() const { return parts_->address; }
Traffic Listener::traffic() const { return parts_->socket.traffic(); }
void Listener::wait(Time most) { parts_->socket.wait(most); }

void Listener::deliver(Server& server, Time now) {
    Parts& parts = *parts_;
    // Bounds what a flood of hellos costs in one update. A real one that is left out is repeated.
    std::uint32_t room = limits::handshakes / 2;
    parts.socket.poll([&](const Route& route, ByteView bytes) {
        auto known = parts.ids.find(route);
        if (known == parts.ids.end()) {
            if (room == 0 || !is_hello(bytes)) return;
            --room;
            known = parts.ids.emplace(route, ++parts.last_id).first;
            parts.routes[known->second] = route;
            server.connect(now, known->second);
        }
        server.receive(now, known->second, bytes);
    });
}

void Listener::send(const ServerOutput& output) {
    Parts& parts = *parts_;
    for (const Datagram& datagram : output.datagrams) {
        if (const auto found = parts.routes.find(datagram.peer); found != parts.routes.end())
            parts.socket.send(found->second, datagram.bytes);
    }
    for (const PeerId id : output.closed) {
        if (const auto closed = parts.routes.extract(id)) parts.ids.erase(closed.mapped());
    }
}

}  // namespace lockstep::net::enet
