#pragma once

#include <bitset>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "link/link.hpp"
#include "secure/cpace.hpp"
#include "secure/handshake_packet.hpp"
#include "secure/noise.hpp"

namespace lockstep::net::detail {

/// Encrypts datagrams, and opens each that is authentic once, in any order.
class Sealer {
public:
    /// The low bits of the nonce, and the tag.
    static constexpr std::size_t overhead_bytes = 2 + Cipher::tag_bytes;

    explicit Sealer(const NoiseHandshake::Ciphers& ciphers) : ciphers_(ciphers) {}

    Bytes seal(ByteView plain);
    /// Nothing for one that is forged, altered, seen before, or too old to tell.
    std::optional<Bytes> open(ByteView datagram);

private:
    /// A datagram that so many have overtaken counts as lost.
    static constexpr std::size_t window = 1024;

    NoiseHandshake::Ciphers ciphers_;
    std::uint64_t sent_ = 0;
    /// One past the highest nonce that was opened. Bit N is for the nonce N below that one.
    std::uint64_t next_ = 0;
    std::bitset<window> opened_;
};

/// What stands between a `Link` and the transport, so that nothing of a link travels in clear. The handshake
/// takes three round trips, in which the client repeats each packet until it is answered:
///
///     hello         ->
///                   <-  greeting     costs the server no more than a checksum
///     share         ->               shows by the cookie that the client's address is its own
///                   <-  answer       CPace has given a key, which is the `psk` of Noise
///     confirmation  ->
///                   <-  the link's first datagram
///
/// A match with no password runs the same steps with an empty one.
class Channel {
public:
    /// Both ends have proved that they have the keys.
    bool is_open() const { return open_; }
    /// The same at both ends, and for no other channel.
    const Secret& binding() const { return binding_; }
    /// Set once the handshake has failed.
    const std::optional<Ending>& failure() const { return failure_; }
    const Traffic& traffic() const { return traffic_; }
    /// Only once it is open.
    Bytes seal(ByteView plain) { return sealer_->seal(plain); }

protected:
    std::optional<Bytes> unseal(ByteView datagram);
    void take_keys(const NoiseHandshake& noise);
    /// `handshake`, or once it is open, what `link` has to send.
    std::vector<Bytes> send(Time now, Link& link, const std::optional<HandshakePacket>& handshake);

    bool open_ = false;
    std::optional<Ending> failure_;
    Traffic traffic_;

private:
    std::optional<Sealer> sealer_;
    Secret binding_{};
};

class ClientChannel : public Channel {
public:
    explicit ClientChannel(std::string password);

    /// What is for the link, if anything. It drops all that it cannot trust, and never throws.
    std::optional<Bytes> receive(ByteView datagram);
    std::vector<Bytes> flush(Time now, Link& link);

private:
    void take_greeting(const HandshakePacket& greeting);
    void take_answer(ByteView body);

    std::string password_;
    /// The last of its own, which is repeated.
    HandshakePacket packet_;
    std::optional<Time> sent_;
    std::optional<Cpace> cpace_;
};

class ServerChannel : public Channel {
public:
    ServerChannel(std::string password, std::string_view game);

    /// As for a client. It asks `may_answer` before it spends work on a share, which is one guess of the
    /// password. A channel answers only one.
    std::optional<Bytes> receive(ByteView datagram, const std::function<bool()>& may_answer);
    std::vector<Bytes> flush(Time now, Link& link);

    /// The client has shown that it gets what is sent to it.
    bool is_reachable() const { return answer_.has_value(); }

private:
    void answer(const HandshakePacket& share);

    std::string password_;
    HandshakePacket greeting_;
    std::optional<HandshakePacket> answer_;
    std::optional<HandshakePacket> reply_;
    std::optional<NoiseHandshake> noise_;
};

}  // namespace lockstep::net::detail
