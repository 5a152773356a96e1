#pragma once

#include <compare>
#include <cstdint>
#include <functional>
#include <list>
#include <optional>

#include <enet/enet.h>

#include <lockstep/net/enet/address.hpp>
#include <lockstep/net/types.hpp>

namespace lockstep::net::enet {

/// The two ends of a datagram. Addresses are in network order.
struct Route {
    std::uint32_t local = ENET_HOST_ANY;
    std::uint32_t remote = 0;
    std::uint16_t remote_port = 0;

    friend auto operator<=>(const Route&, const Route&) = default;
};

/// The route from any address of this machine. Throws `Error` if the host's name is not known.
Route route_to(const Address& remote);

/// A UDP port, through ENet's portable sockets. ENet's own protocol is left out: it would answer a forged
/// address several times over, and let a forged packet end a connection.
class Socket {
public:
    /// Without `local` the system picks the address.
    explicit Socket(const std::optional<Address>& local);

    std::uint16_t port() const { return port_; }
    Traffic traffic() const { return traffic_; }

    void wait(Time most);
    /// Hands out a bounded number of datagrams. The bytes last for the call.
    void poll(const std::function<void(const Route&, ByteView)>& handle);
    /// A failure counts as a lost packet: if it lasts, the protocol's timeout says so.
    void send(const Route& route, ByteView datagram);

private:
    struct Bound {
        explicit Bound(std::uint32_t address);
        Bound(const Bound&) = delete;
        Bound& operator=(const Bound&) = delete;
        ~Bound();

        bool bind(std::uint16_t port) const;

        std::uint32_t local;
        ENetSocket socket;
    };

    void serve_dialled_addresses();

    std::uint16_t port_ = 0;
    /// One for each local address in use, the one that sent last at the front.
    std::list<Bound> sockets_;
    /// Bound to 0.0.0.0, if that was asked for. It only shows which addresses are dialled.
    std::optional<Bound> wildcard_;
    Traffic traffic_;
};

}  // namespace lockstep::net::enet
