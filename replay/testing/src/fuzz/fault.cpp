#include <array>
#include <cctype>

#include <fmt/format.h>

#include <lockstep/replay/fuzz/fault.hpp>

#include "game_call.hpp"

namespace lockstep {
namespace {

/// Each number, with its sign, its fraction or its hexadecimal digits, becomes `N`.
std::string without_numbers(const std::string& text) {
    const auto digit_at = [&](std::size_t i) {
        return i < text.size() && std::isdigit(static_cast<unsigned char>(text[i])) != 0;
    };
    std::string result;
    for (std::size_t i = 0; i < text.size();) {
        if (text[i] == '-' && digit_at(i + 1)) ++i;
        if (!digit_at(i)) {
            result += text[i++];
            continue;
        }
        result += 'N';
        if (text.compare(i, 2, "0x") == 0) i = text.find_first_not_of("0123456789abcdefABCDEF", i + 2);
        while (digit_at(i) || (i < text.size() && text[i] == '.' && digit_at(i + 1))) ++i;
    }
    return result;
}

}  // namespace

std::string fault_kind_name(FaultKind kind) {
    constexpr std::array names{"crash", "hang", "exception", "invariant", "expectation", "desync", "audit"};
    return names.at(static_cast<std::size_t>(kind));
}

bool Fault::in_query() const {
    return where == detail::in_its_bot || where == detail::in_its_scene ||
           where == detail::while_state_read || where == detail::while_events_read;
}

std::string Fault::identity() const {
    const bool varies = kind == FaultKind::exception || kind == FaultKind::desync;
    return fault_kind_name(kind) + '\n' + (varies ? without_numbers(name) : name) + '\n' + system + where;
}

std::string Fault::text() const {
    std::string line = fmt::format("{} at tick {}", fault_kind_name(kind), tick);
    if (!system.empty()) line += fmt::format(", in system `{}`", system);
    if (!where.empty()) line += ", " + where;
    // An expectation's detail states it in full.
    if (!name.empty() && kind != FaultKind::expectation) line += ": " + name;
    if (!detail.empty()) line += ": " + detail;
    return line;
}

}  // namespace lockstep
