#pragma once

#include <memory>
#include <vector>

#include <lockstep/net/enet/address.hpp>
#include <lockstep/net/match.hpp>
#include <lockstep/net/types.hpp>

namespace lockstep::net::enet {

/// Carries a client's datagrams to a `Listener` and back. Only looking up a name and `wait` block.
class Connection {
public:
    enum class State { connecting, open, closed };

    /// Starts to connect, and gives up after `timeout`. Throws `Error` if the host's name is not known.
    Connection(const Address& server, Time now, Time timeout);
    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;
    ~Connection();

    /// As of the last `receive`.
    State state() const;
    Traffic traffic() const;

    /// Returns once something has arrived, or after `most`.
    void wait(Time most);
    /// What has arrived. Call it on every frame, in every state.
    std::vector<Bytes> receive(Time now);
    /// They are dropped unless the connection is open.
    void send(const std::vector<Bytes>& datagrams);

    /// A frame's work for a match on this connection: receives, updates and sends. If the match is lost, it
    /// connects again for as long as the slot is kept. Returns false once the match is closed for good.
    bool update(Match& match, Time now);

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace lockstep::net::enet
