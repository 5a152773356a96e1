#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include <enet/enet.h>

#include <lockstep/net/enet/address.hpp>
#include <lockstep/net/types.hpp>

namespace lockstep::net::enet {

/// A port on ENet that only tells connections apart. Order, resending and timeouts are the protocol's.
class Socket {
public:
    /// Without `local` it accepts no connection.
    Socket(const std::optional<Address>& local, std::size_t most_peers);

    std::uint16_t port() const { return port_; }
    Traffic traffic() const { return traffic_; }

    ENetPeer& connect(const Address& remote);
    void wait(Time most);
    /// Hands out a bounded number of events. The bytes last for the call.
    void poll(const std::function<void(ENetEventType, ENetPeer&, ByteView)>& handle);
    /// It goes out with the next `flush`.
    void send(ENetPeer& peer, ByteView datagram);
    void flush();

private:
    /// Tells its peers, once.
    struct CloseHost {
        void operator()(ENetHost* host) const;
    };
    using Host = std::unique_ptr<ENetHost, CloseHost>;

    static Host make_host(std::size_t most_peers);
    void serve_dialled_addresses();

    std::size_t most_peers_;
    std::uint16_t port_ = 0;
    /// One for each local address in use.
    std::vector<Host> hosts_;
    /// Bound to 0.0.0.0, if that was asked for. It has no peers, and only shows which addresses are dialled.
    Host wildcard_;
    Traffic traffic_;
};

}  // namespace lockstep::net::enet
