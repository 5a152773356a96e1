#include "socket.hpp"

#include <algorithm>
#include <span>

#include <lockstep/net/limits.hpp>
#include <lockstep/platform/socket.hpp>
#include <lockstep/sim/base/error.hpp>

namespace lockstep::net::enet {
namespace {

/// These two bound the memory and the time that a flood of packets can take.
constexpr std::size_t waiting_bytes_per_peer = std::size_t{1} << 20;
constexpr int events_per_poll = 4096;
/// More than a machine has in use at once.
constexpr std::size_t most_local_addresses = 32;

ENetAddress look_up(const Address& address) {
    static const bool started = enet_initialize() == 0;
    if (!started) throw Error("cannot start ENet");
    ENetAddress found{.host = ENET_HOST_ANY, .port = address.port};
    if (enet_address_set_host(&found, address.host.c_str()) != 0)
        throw Error("'" + address.host + "' is neither an IPv4 address nor the name of a host that has one");
    return found;
}

std::string why_not_bound(std::error_code error) {
    if (error == std::errc::address_in_use) return "the port is in use";
    if (error == std::errc::address_not_available) return "that is not an address of this machine";
    return error.message();
}

platform::SocketId socket_of(const ENetHost& host) { return static_cast<platform::SocketId>(host.socket); }

bool bind_host(ENetHost& host, const ENetAddress& address) {
    return enet_socket_bind(host.socket, &address) == 0 &&
           enet_socket_get_address(host.socket, &host.address) == 0;
}

bool has_no_peers(const ENetHost& host) {
    return std::all_of(host.peers, host.peers + host.peerCount,
                       [](const ENetPeer& peer) { return peer.state == ENET_PEER_STATE_DISCONNECTED; });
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

void Socket::CloseHost::operator()(ENetHost* host) const {
    for (ENetPeer& peer : std::span(host->peers, host->peerCount)) enet_peer_disconnect_now(&peer, 0);
    enet_host_destroy(host);
}

Socket::Host Socket::make_host(std::size_t most_peers) {
    Host host(enet_host_create(nullptr, most_peers, 1, 0, 0));
    if (!host) return host;
    host->maximumPacketSize = limits::datagram_bytes;
    host->maximumWaitingData = waiting_bytes_per_peer;
    platform::keep_from_children(socket_of(*host));
    return host;
}

Socket::Socket(const std::optional<Address>& local, std::size_t most_peers) : most_peers_(most_peers) {
    const ENetAddress address = look_up(local.value_or(Address{}));
    const bool everywhere = local && address.host == ENET_HOST_ANY;
    Host host = make_host(everywhere ? 1 : most_peers);
    if (!host || (local && !bind_host(*host, address)) ||
        (everywhere && !platform::note_destinations(socket_of(*host)))) {
        const std::string cause = why_not_bound(platform::socket_error());
        throw Error((local ? "cannot listen on " + to_text(*local) : "cannot open a socket") + ": " + cause);
    }
    port_ = host->address.port;
    (everywhere ? wildcard_ : hosts_.emplace_back()) = std::move(host);
}

// On a wildcard socket the kernel picks the source address of each reply, and a client or its firewall drops
// one that is not from the address that it dialled. So each address that is dialled gets a socket of its own,
// which the kernel prefers from then on. The datagram that showed the need is lost, and its sender repeats it
// in half a second.
void Socket::serve_dialled_addresses() {
    for (int count = 0; wildcard_ && count < events_per_poll; ++count) {
        const std::optional<std::uint32_t> dialled = platform::take_destination(socket_of(*wildcard_));
        if (!dialled) return;
        if (std::ranges::any_of(hosts_, [&](const Host& host) { return host->address.host == *dialled; }))
            continue;
        if (hosts_.size() == most_local_addresses)
            std::erase_if(hosts_, [](const Host& host) { return has_no_peers(*host); });
        Host host = hosts_.size() < most_local_addresses ? make_host(most_peers_) : nullptr;
        if (!host) continue;
        // The port is shared only for this moment, so that no other program can take it.
        const auto share_port = [&](int shared) {
            for (const ENetHost* each : {wildcard_.get(), host.get()})
                enet_socket_set_option(each->socket, ENET_SOCKOPT_REUSEADDR, shared);
        };
        share_port(1);
        const bool bound = bind_host(*host, {.host = *dialled, .port = port_});
        share_port(0);
        if (bound) hosts_.push_back(std::move(host));
    }
}

ENetPeer& Socket::connect(const Address& remote) {
    const ENetAddress address = look_up(remote);
    ENetPeer* peer = enet_host_connect(hosts_.front().get(), &address, 1, 0);
    if (peer == nullptr) throw Error("cannot connect to " + to_text(remote));
    flush();
    return *peer;
}

void Socket::wait(Time most) {
    std::vector<platform::SocketId> sockets;
    if (wildcard_) sockets.push_back(socket_of(*wildcard_));
    for (const Host& host : hosts_) sockets.push_back(socket_of(*host));
    platform::wait_for_datagram(sockets,
                                std::chrono::ceil<std::chrono::milliseconds>(std::max(most, Time{})));
}

void Socket::poll(const std::function<void(ENetEventType, ENetPeer&, ByteView)>& handle) {
    serve_dialled_addresses();
    ENetEvent event{};
    for (const Host& host : hosts_) {
        // A socket's error counts as a lost packet: if it lasts, the protocol's timeout says so.
        for (int count = 0; count < events_per_poll && enet_host_service(host.get(), &event, 0) > 0;
             ++count) {
            const std::unique_ptr<ENetPacket, void (*)(ENetPacket*)> packet(event.packet,
                                                                            enet_packet_destroy);
            if (event.type == ENET_EVENT_TYPE_CONNECT) leave_judgement_to_the_protocol(*event.peer);
            const ByteView bytes = packet ? ByteView(packet->data, packet->dataLength) : ByteView();
            traffic_.bytes_received += bytes.size();
            handle(event.type, *event.peer, bytes);
        }
    }
}

void Socket::flush() {
    for (const Host& host : hosts_) enet_host_flush(host.get());
}

void Socket::send(ENetPeer& peer, ByteView datagram) {
    ENetPacket* packet = enet_packet_create(datagram.data(), datagram.size(), ENET_PACKET_FLAG_UNSEQUENCED);
    if (packet == nullptr) throw std::bad_alloc();
    if (enet_peer_send(&peer, 0, packet) != 0) return enet_packet_destroy(packet);
    traffic_.bytes_sent += datagram.size();
}

}  // namespace lockstep::net::enet
