#include "secure/handshake_packet.hpp"

#include <algorithm>

#include <lockstep/sim/base/assert.hpp>
#include <lockstep/sim/fields.hpp>
#include <lockstep/sim/fields/source.hpp>

namespace lockstep::net::detail {
namespace {

constexpr std::size_t checked_bytes = HandshakePacket::size - sizeof(Hash);

}  // namespace

Bytes encode(const HandshakePacket& packet) {
    LOCKSTEP_ASSERT(packet.body.size() <= HandshakePacket::most_body_bytes, "the body does not fit");
    Bytes out{static_cast<std::uint8_t>(packet.kind)};
    const auto append = [&](ByteView bytes) { out.insert(out.end(), bytes.begin(), bytes.end()); };
    append(to_bytes(packet.protocol));
    append(packet.nonce);
    append(packet.cookie);
    out.push_back(static_cast<std::uint8_t>(packet.body.size()));
    append(packet.body);
    out.resize(checked_bytes);
    append(to_bytes(hash_bytes(out)));
    return out;
}

std::optional<HandshakePacket> decode_handshake(ByteView datagram) {
    using Kind = HandshakePacket::Kind;
    if (datagram.size() != HandshakePacket::size) return std::nullopt;
    Source source(datagram);
    HandshakePacket packet{static_cast<Kind>(source.get<std::uint8_t>()), source.get<std::uint32_t>()};
    if (packet.kind < Kind::hello || packet.kind > Kind::refusal ||
        load_little<Hash>(&datagram[checked_bytes]) != hash_bytes(datagram.first(checked_bytes)))
        return std::nullopt;
    std::ranges::copy(source.take(packet.nonce.size()), packet.nonce.begin());
    std::ranges::copy(source.take(packet.cookie.size()), packet.cookie.begin());
    const std::size_t body_bytes = source.get<std::uint8_t>();
    if (body_bytes > HandshakePacket::most_body_bytes) return std::nullopt;
    const ByteView body = source.take(body_bytes);
    packet.body.assign(body.begin(), body.end());
    return packet;
}

}  // namespace lockstep::net::detail
