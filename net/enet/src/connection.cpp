#include <lockstep/net/enet/connection.hpp>
#include <lockstep/net/greeting.hpp>

#include "socket.hpp"

namespace lockstep::net::enet {

struct Connection::Parts {
    Parts(const Address& address, Time timeout) : server(route_to(address)), patience(timeout) {}

    /// From a new port, which is what makes it a new connection for the server.
    void dial(Time now) {
        earlier = traffic();
        socket = std::make_unique<Socket>(std::nullopt);
        state = State::connecting;
        deadline = now + patience;
        say_hello(now);
    }

    void say_hello(Time now) {
        socket->send(server, hello());
        greeted = now;
    }

    Traffic traffic() const {
        const Traffic last = socket ? socket->traffic() : Traffic{};
        return {earlier.bytes_sent + last.bytes_sent, earlier.bytes_received + last.bytes_received};
    }

    Route server;
    Time patience;
    std::unique_ptr<Socket> socket;
    Traffic earlier;
    State state = State::connecting;
    Time deadline{};
    Time greeted{};
};

Connection::Connection(const Address& server, Time now, Time timeout)
    : parts_(std::make_unique<Parts>(server, timeout)) {
    parts_->dial(now);
}
Connection::~Connection() = default;

Connection::State Connection::state() const { return parts_->state; }
Traffic Connection::traffic() const { return parts_->traffic(); }
void Connection::wait(Time most) { parts_->socket->wait(most); }

std::vector<Bytes> Connection::receive(Time now) {
    Parts& parts = *parts_;
    std::vector<Bytes> datagrams;
    parts.socket->poll([&](const Route& route, ByteView bytes) {
        if (route != parts.server) return;
        if (parts.state == State::connecting && is_greeting(bytes)) parts.state = State::open;
        if (parts.state == State::open) datagrams.emplace_back(bytes.begin(), bytes.end());
    });
    if (parts.state == State::connecting && now > parts.deadline) parts.state = State::closed;
    if (parts.state == State::connecting && now - parts.greeted >= handshake_interval) parts.say_hello(now);
    return datagrams;
}

void Connection::send(const std::vector<Bytes>& datagrams) {
    if (parts_->state != State::open) return;
    for (const Bytes& datagram : datagrams) parts_->socket->send(parts_->server, datagram);
}

bool Connection::update(Match& match, Time now) {
    for (const Bytes& datagram : receive(now)) match.receive(now, datagram);
    if (state() == State::closed) match.disconnect();
    send(match.update(now));
    if (!match.closed()) return true;
    if (!match.can_reconnect()) return false;
    parts_->dial(now);
    match.reconnect(now);
    return true;
}

}  // namespace lockstep::net::enet
