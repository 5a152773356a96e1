#include "socket.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include <lockstep/net/limits.hpp>
#include <lockstep/platform/socket.hpp>
#include <lockstep/sim/base/error.hpp>

namespace lockstep::net::enet {
namespace {

/// Bounds the time that a flood of packets can take.
constexpr int datagrams_per_poll = 4096;
/// Room for two of the bursts in which a snapshot is sent.
constexpr int buffer_bytes = 256 << 10;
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

platform::SocketId id_of(ENetSocket socket) { return static_cast<platform::SocketId>(socket); }

}  // namespace

Route route_to(const Address& remote) { return {.remote = look_up(remote).host, .remote_port = remote.port}; }

Socket::Bound::Bound(std::uint32_t address)
    : local(address), socket(enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM)) {
    if (socket == ENET_SOCKET_NULL) return;
    enet_socket_set_option(socket, ENET_SOCKOPT_NONBLOCK, 1);
    enet_socket_set_option(socket, ENET_SOCKOPT_RCVBUF, buffer_bytes);
    enet_socket_set_option(socket, ENET_SOCKOPT_SNDBUF, buffer_bytes);
    platform::keep_from_children(id_of(socket));
}

Socket::Bound::~Bound() { enet_socket_destroy(socket); }

bool Socket::Bound::bind(std::uint16_t port) const {
    const ENetAddress address{.host = local, .port = port};
    return socket != ENET_SOCKET_NULL && enet_socket_bind(socket, &address) == 0;
}

Socket::Socket(const std::optional<Address>& local) {
    ENetAddress address = look_up(local.value_or(Address{"0.0.0.0"}));
    const bool everywhere = local && address.host == ENET_HOST_ANY;
    const Bound& bound = everywhere ? wildcard_.emplace(address.host) : sockets_.emplace_back(address.host);
    // A client's socket is bound by its first datagram.
    const bool ready = local
                           ? bound.bind(address.port) && enet_socket_get_address(bound.socket, &address) == 0
                           : bound.socket != ENET_SOCKET_NULL;
    if (!ready || (everywhere && !platform::note_destinations(id_of(bound.socket)))) {
        const std::string cause = why_not_bound(platform::socket_error());
        throw Error((local ? "cannot listen on " + to_text(*local) : "cannot open a socket") + ": " + cause);
    }
    port_ = address.port;
}

// On a wildcard socket the kernel picks the source address of each reply, and a client or its firewall drops
// one that is not from the address that it dialled. So each address that is dialled gets a socket of its own,
// which the kernel prefers from then on. The datagram that showed the need is lost, and its sender repeats
// it.
void Socket::serve_dialled_addresses() {
    for (int count = 0; wildcard_ && count < datagrams_per_poll; ++count) {
        const std::optional<std::uint32_t> dialled = platform::take_destination(id_of(wildcard_->socket));
        if (!dialled) return;
        if (std::ranges::count(sockets_, *dialled, &Bound::local) != 0) continue;
        if (sockets_.size() == most_local_addresses) sockets_.pop_back();
        const Bound& added = sockets_.emplace_back(*dialled);
        // The port is shared only for this moment, so that no other program can take it.
        const auto share_port = [&](int shared) {
            for (const ENetSocket each : {wildcard_->socket, added.socket})
                enet_socket_set_option(each, ENET_SOCKOPT_REUSEADDR, shared);
        };
        share_port(1);
        const bool bound = added.bind(port_);
        share_port(0);
        if (!bound) sockets_.pop_back();
    }
}

void Socket::wait(Time most) {
    std::vector<platform::SocketId> ids;
    if (wildcard_) ids.push_back(id_of(wildcard_->socket));
    for (const Bound& bound : sockets_) ids.push_back(id_of(bound.socket));
    platform::wait_for_datagram(ids, std::chrono::ceil<std::chrono::milliseconds>(std::max(most, Time{})));
}

void Socket::poll(const std::function<void(const Route&, ByteView)>& handle) {
    serve_dialled_addresses();
    std::array<std::uint8_t, limits::datagram_bytes> bytes{};
    ENetBuffer buffer{};
    buffer.data = bytes.data();
    buffer.dataLength = bytes.size();
    for (const Bound& bound : sockets_) {
        for (int count = 0; count < datagrams_per_poll; ++count) {
            ENetAddress from{};
            const int size = enet_socket_receive(bound.socket, &from, &buffer, 1);
            if (size == 0) break;
            // It was too long, or is word of an earlier one that went astray.
            if (size < 0) continue;
            traffic_.bytes_received += static_cast<std::size_t>(size);
            handle({bound.local, from.host, from.port},
                   ByteView(bytes).first(static_cast<std::size_t>(size)));
        }
    }
}

void Socket::send(const Route& route, ByteView datagram) {
    const auto bound = std::ranges::find(sockets_, route.local, &Bound::local);
    if (bound == sockets_.end()) return;
    sockets_.splice(sockets_.begin(), sockets_, bound);
    const ENetAddress to{.host = route.remote, .port = route.remote_port};
    ENetBuffer buffer{};
    buffer.data = const_cast<std::uint8_t*>(datagram.data());
    buffer.dataLength = datagram.size();
    if (enet_socket_send(bound->socket, &to, &buffer, 1) > 0) traffic_.bytes_sent += datagram.size();
}

}  // namespace lockstep::net::enet
