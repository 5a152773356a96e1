#include <algorithm>
#include <charconv>

#include <lockstep/net/enet/address.hpp>
#include <lockstep/sim/base/error.hpp>

namespace lockstep::net::enet {

Address parse_address(std::string_view text, bool for_listening) {
    const std::string quoted = "'" + std::string(text) + "'";
    if (std::ranges::count(text, ':') > 1) throw Error(quoted + " is not HOST:PORT; only IPv4 is supported");
    const std::size_t colon = text.find(':');
    if (colon == 0 || colon == std::string_view::npos)
        throw Error(quoted + " is not HOST:PORT, such as 127.0.0.1:7777");
    Address address{std::string(text.substr(0, colon))};
    const char* const end = text.data() + text.size();
    const auto [stop, problem] = std::from_chars(text.data() + colon + 1, end, address.port);
    if (problem != std::errc() || stop != end || (address.port == 0 && !for_listening))
        throw Error("the port of " + quoted + " must be a number from 1 to 65535");
    return address;
}

std::string to_text(const Address& address) { return address.host + ':' + std::to_string(address.port); }

}  // namespace lockstep::net::enet
