#include <lockstep/net/enet/connection.hpp>

#include "socket.hpp"

namespace lockstep::net::enet {

struct Connection::Parts {
    Parts(const Address& address, Time give_up_at) : server(socket.connect(address)), deadline(give_up_at) {}

    Socket socket{std::nullopt, 1};
    ENetPeer& server;
    Time deadline;
    State state = State::connecting;
};

Connection::Connection(const Address& server, Time now, Time timeout)
    : parts_(std::make_unique<Parts>(server, now + timeout)) {}
Connection::~Connection() = default;

Connection::State Connection::state() const { return parts_->state; }
Traffic Connection::traffic() const { return parts_->socket.traffic(); }
void Connection::wait(Time most) { parts_->socket.wait(most); }

std::vector<Bytes> Connection::receive(Time now) {
    Parts& parts = *parts_;
    std::vector<Bytes> datagrams;
    parts.socket.poll([&](ENetEventType type, const ENetPeer& /*peer*/, ByteView bytes) {
        if (parts.state == State::closed) return;
        if (type == ENET_EVENT_TYPE_CONNECT) parts.state = State::open;
        if (type == ENET_EVENT_TYPE_DISCONNECT) parts.state = State::closed;
        if (type == ENET_EVENT_TYPE_RECEIVE) datagrams.emplace_back(bytes.begin(), bytes.end());
    });
    if (parts.state == State::connecting && now > parts.deadline) parts.state = State::closed;
    return datagrams;
}

void Connection::send(const std::vector<Bytes>& datagrams) {
    if (parts_->state != State::open) return;
    for (const Bytes& datagram : datagrams) parts_->socket.send(parts_->server, datagram);
    parts_->socket.flush();
}

}  // namespace lockstep::net::enet
