#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include <lockstep/net/types.hpp>

namespace lockstep::net::detail {

/// A datagram from before there are keys. Its layout stays for ever, so that peers of different versions can
/// refuse each other by name.
///
/// All have one size, and a server sends only one in answer to one. So whoever forges a victim's address gets
/// no more bytes sent there than they spend.
struct HandshakePacket {
    static constexpr std::size_t size = 256;
    static constexpr std::size_t most_body_bytes = 200;

    /// In their order. Each has its top bit set, which no sealed datagram has.
    enum class Kind : std::uint8_t {
        hello = 0xC0,
        /// The server's answer: its cookie, and the game's name.
        greeting,
        /// The client's share of CPace.
        share,
        /// The server's share, and the first message of Noise.
        answer,
        /// The second message of Noise,
        confirmation,
        /// or word that the first made no sense.
        refusal,
    };
    using Nonce = std::array<std::uint8_t, 16>;

    Kind kind = Kind::hello;
    std::uint32_t protocol = protocol_version;
    /// The client's choice and the server's. Only one who can read the other's packets can repeat them.
    Nonce nonce{};
    Nonce cookie{};
    Bytes body;
};

/// It ends with a checksum, so that a packet which was damaged is not taken for a wrong password.
Bytes encode(const HandshakePacket& packet);
/// Nothing for any other datagram.
std::optional<HandshakePacket> decode_handshake(ByteView datagram);

}  // namespace lockstep::net::detail
