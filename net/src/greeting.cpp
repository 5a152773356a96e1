#include <fmt/format.h>

#include <lockstep/net/greeting.hpp>
#include <lockstep/sim/base/error.hpp>

#include "secure/handshake_packet.hpp"

namespace lockstep::net {

Bytes hello() { return encode(detail::HandshakePacket{}); }

bool is_hello(ByteView datagram) {
    const auto packet = detail::decode_handshake(datagram);
    return packet && packet->kind == detail::HandshakePacket::Kind::hello;
}

bool is_greeting(ByteView datagram) {
    const auto packet = detail::decode_handshake(datagram);
    return packet && packet->kind == detail::HandshakePacket::Kind::greeting;
}

std::optional<std::string> announced_game(ByteView datagram) {
    const auto packet = detail::decode_handshake(datagram);
    if (!packet || packet->kind != detail::HandshakePacket::Kind::greeting) return std::nullopt;
    if (packet->protocol != protocol_version) throw Error(other_protocol(packet->protocol).text);
    return std::string(packet->body.begin(), packet->body.end());
}

Ending other_protocol(std::uint32_t version) {
    return {EndReason::wrong_protocol,
            fmt::format("the server speaks protocol {}, not {}", version, protocol_version)};
}

}  // namespace lockstep::net
