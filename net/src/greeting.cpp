#include <fmt/format.h>

#include <lockstep/net/greeting.hpp>
#include <lockstep/net/limits.hpp>
#include <lockstep/sim/base/error.hpp>

#include "wire/messages.hpp"

namespace lockstep::net {

std::optional<std::string> announced_game(ByteView datagram) {
    detail::Link link(Time{});
    link.set_limit(detail::Challenge::lane, limits::handshake_bytes);
    link.receive(Time{}, datagram);
    const auto bytes = link.next(detail::Challenge::lane);
    if (!bytes) return std::nullopt;
    if (const auto theirs = detail::foreign_protocol(*bytes))
        throw Error(fmt::format("the server speaks protocol {}, not {}", *theirs, protocol_version));
    const detail::ServerMessage message = detail::decode_server_message(*bytes);
    const auto* challenge = std::get_if<detail::Challenge>(&message);
    return challenge != nullptr ? std::optional(challenge->game) : std::nullopt;
}

}  // namespace lockstep::net
