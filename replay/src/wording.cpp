#include <fmt/format.h>

#include <lockstep/replay/wording.hpp>

#include "state/unicode.hpp"

namespace lockstep {

std::string printable(std::string_view text) {
    std::string out;
    while (!text.empty()) {
        const auto [code, valid] = detail::take_code_point(text);
        if (!valid) {
            out += fmt::format("\\x{:02x}", std::uint32_t{code});
        } else if (detail::is_control_character(code)) {
            out += fmt::format("\\u{:04x}", std::uint32_t{code});
        } else {
            detail::append_utf8(out, code);
        }
    }
    return out;
}

std::string time_text(Tick ticks, std::uint32_t tick_rate) {
    const std::uint64_t hundredths = std::uint64_t{ticks} * 100 / tick_rate;
    const std::uint64_t minutes = hundredths / 6000;
    const std::string start =
        minutes < 60 ? std::to_string(minutes) : fmt::format("{}:{:02}", minutes / 60, minutes % 60);
    return fmt::format("{}:{:02}.{:02}", start, hundredths / 100 % 60, hundredths % 100);
}

std::string tick_text(Tick tick, std::uint32_t tick_rate) {
    return fmt::format("tick {} ({})", tick, time_text(tick, tick_rate));
}

std::string span_text(Tick ticks, Tick compared, std::uint32_t tick_rate) {
    return fmt::format("{} ({}){}", count_text(ticks, "tick"), time_text(ticks, tick_rate),
                       compared < ticks ? fmt::format(", {} of them compared", compared) : "");
}

std::string count_text(std::uint64_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace lockstep
