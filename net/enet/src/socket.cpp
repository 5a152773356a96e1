#include "socket.hpp"

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <memory>
#include <span>

#include <lockstep/net/limits.hpp>
#include <lockstep/platform/socket.hpp>
#include <lockstep/sim/base/error.hpp>

namespace lockstep::net::enet {
namespace {

/// These two bound the memory and the time that a flood of packets can take.
constexpr std::size_t waiting_bytes_per_peer = std::size_t{1} << 20;
constexpr int events_per_poll = 4096;

ENetAddress look_up(const Address& address) {
    static const bool started = enet_initialize() == 0;
    if (!started) throw Error("cannot start ENet");
    ENetAddress found{.host = ENET_HOST_ANY, .port = address.port};
    if (enet_address_set_host(&found, address.host.c_str()) != 0)
        throw Error("'" + address.host + "' is neither an IPv4 address nor the name of a host that has one");
    return found;
}

std::string why_not_bound(int error) {
    if (error == EADDRINUSE) return "the port is in use";
    if (error == EADDRNOTAVAIL) return "that is not an address of this machine";
    return std::strerror(error);
}

void leave_judgement_to_the_protocol(ENetPeer& peer) {
    // By default ENet drops unreliable packets whenever the round trip grows.
    enet_peer_throttle_configure(&peer, ENET_PEER_PACKET_THROTTLE_INTERVAL, ENET_PEER_PACKET_THROTTLE_SCALE,
                                 0);
    // Longer than any timeout of the protocol, so that ENet never gives up first.
    constexpr enet_uint32 patience_ms = (limits::timeout_seconds + 5) * 1000;
    enet_peer_timeout(&peer, 0, patience_ms, patience_ms);
}

}  // namespace

Socket::Socket(const std::optional<Address>& local, std::size_t most_peers) {
    const ENetAddress address = look_up(local.value_or(Address{}));
    host_ = enet_host_create(local ? &address : nullptr, most_peers, 1, 0, 0);
    if (host_ == nullptr) {
        const std::string cause = why_not_bound(errno);
        throw Error((local ? "cannot listen on " + to_text(*local) : "cannot open a socket") + ": " + cause);
    }
    host_->maximumPacketSize = limits::datagram_bytes;
    host_->maximumWaitingData = waiting_bytes_per_peer;
    platform::keep_from_children(host_->socket);
}

Socket::~Socket() {
    for (ENetPeer& peer : std::span(host_->peers, host_->peerCount)) enet_peer_disconnect_now(&peer, 0);
    enet_host_destroy(host_);
}

ENetPeer& Socket::connect(const Address& remote) {
    const ENetAddress address = look_up(remote);
    ENetPeer* peer = enet_host_connect(host_, &address, 1, 0);
    if (peer == nullptr) throw Error("cannot connect to " + to_text(remote));
    flush();
    return *peer;
}

void Socket::wait(Time most) {
    enet_uint32 condition = ENET_SOCKET_WAIT_RECEIVE | ENET_SOCKET_WAIT_INTERRUPT;
    const auto milliseconds = std::chrono::ceil<std::chrono::milliseconds>(std::max(most, Time{})).count();
    enet_socket_wait(host_->socket, &condition, static_cast<enet_uint32>(milliseconds));
}

void Socket::poll(const std::function<void(ENetEventType, ENetPeer&, ByteView)>& handle) {
    ENetEvent event{};
    // A socket's error counts as a lost packet: if it lasts, the protocol's timeout says so.
    for (int count = 0; count < events_per_poll && enet_host_service(host_, &event, 0) > 0; ++count) {
        const std::unique_ptr<ENetPacket, void (*)(ENetPacket*)> packet(event.packet, enet_packet_destroy);
        if (event.type == ENET_EVENT_TYPE_CONNECT) leave_judgement_to_the_protocol(*event.peer);
        const ByteView bytes = packet ? ByteView(packet->data, packet->dataLength) : ByteView();
        traffic_.bytes_received += bytes.size();
        handle(event.type, *event.peer, bytes);
    }
}

void Socket::send(ENetPeer& peer, ByteView datagram) {
    ENetPacket* packet = enet_packet_create(datagram.data(), datagram.size(), ENET_PACKET_FLAG_UNSEQUENCED);
    if (packet == nullptr) throw std::bad_alloc();
    if (enet_peer_send(&peer, 0, packet) != 0) return enet_packet_destroy(packet);
    traffic_.bytes_sent += datagram.size();
}

}  // namespace lockstep::net::enet
