#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace lockstep::net::enet {

/// A UDP port on an IPv4 address or a host's name.
struct Address {
    std::string host = "127.0.0.1";
    std::uint16_t port = 0;
};

/// Reads `HOST:PORT`, and looks nothing up. Throws `Error`. Port 0 is only `for_listening`.
Address parse_address(std::string_view text, bool for_listening = false);
std::string to_text(const Address& address);

}  // namespace lockstep::net::enet
