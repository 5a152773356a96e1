#pragma once

#include <cstddef>
#include <functional>
#include <optional>

#include <enet/enet.h>

#include <lockstep/net/enet/address.hpp>
#include <lockstep/net/types.hpp>

namespace lockstep::net::enet {

/// An ENet host that only tells connections apart. Order, resending and timeouts are the protocol's.
class Socket {
public:
    /// Without `local` it accepts no connection.
    Socket(const std::optional<Address>& local, std::size_t most_peers);
    Socket(const Socket&) = delete;
    Socket& operator=(const Socket&) = delete;
    /// Tells its peers, once.
    ~Socket();

    std::uint16_t port() const { return host_->address.port; }
    Traffic traffic() const { return traffic_; }

    ENetPeer& connect(const Address& remote);
    void wait(Time most);
    /// Hands out a bounded number of events. The bytes last for the call.
    void poll(const std::function<void(ENetEventType, ENetPeer&, ByteView)>& handle);
    /// It goes out with the next `flush`.
    void send(ENetPeer& peer, ByteView datagram);
    void flush() { enet_host_flush(host_); }

private:
    ENetHost* host_ = nullptr;
    Traffic traffic_;
};

}  // namespace lockstep::net::enet
