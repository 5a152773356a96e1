#pragma once

#include <memory>

#include <lockstep/net/enet/address.hpp>
#include <lockstep/net/server.hpp>

namespace lockstep::net::enet {

/// Carries a `Server`'s datagrams over UDP. Its peers are numbered from 1, and no number is
/// used twice.
class Listener {
public:
    /// Port 0 picks a free one. Throws `Error` if the address is not this machine's, or the port is in use.
    explicit Listener(const Address& address);
    Listener(const Listener&) = delete;
    Listener& operator=(const Listener&) = delete;
    ~Listener();

    /// With the port that was picked.
    const Address& address() const;
    Traffic traffic() const;

    /// Returns once something has arrived, or after `most`.
    void wait(Time most);
    /// Hands `server` the connections and datagrams so far. A flood cannot keep it from returning.
    void deliver(Server& server, Time now);
    /// Sends the datagrams, and then closes the connections that are over.
    void send(const ServerOutput& output);

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace lockstep::net::enet
