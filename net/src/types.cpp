#include <charconv>
#include <memory>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sodium.h>

#include <lockstep/net/limits.hpp>
#include <lockstep/net/types.hpp>
#include <lockstep/sim/base/error.hpp>

namespace lockstep::net {

std::string to_text(const Ticket& ticket) {
    return fmt::format("{}:{:02x}", ticket.slot, fmt::join(ticket.token, ""));
}

Ticket parse_ticket(std::string_view text) {
    Ticket ticket;
    const char* const begin = std::to_address(text.begin());
    const char* const end = begin + text.size();
    const auto [colon, problem] = std::from_chars(begin, end, ticket.slot);
    std::size_t size = 0;
    if (problem != std::errc() || colon == end || *colon != ':' || ticket.slot >= limits::players ||
        sodium_hex2bin(ticket.token.data(), ticket.token.size(), colon + 1,
                       static_cast<std::size_t>(end - colon - 1), nullptr, &size, nullptr) != 0 ||
        size != ticket.token.size())
        throw Error("a ticket is a slot's number, a colon and 64 hexadecimal digits");
    return ticket;
}

bool ended_in_order(EndReason reason) {
    using enum EndReason;
    return reason == finished || reason == stopped || reason == left;
}

std::string to_text(EndReason reason) {
    return std::string(lockstep_enumerators(reason).at(static_cast<std::size_t>(reason)).name);
}

std::string to_text(const Member& member) {
    const std::string place = member.slot ? fmt::format("player {}", *member.slot) : "spectator";
    return member.name.empty() ? place : fmt::format("{} ({})", member.name, place);
}

}  // namespace lockstep::net
