#include "state/unicode.hpp"

#include <array>
#include <cstdint>

#include <fmt/core.h>

namespace lockstep::detail {

CodePoint take_code_point(std::string_view& text) {
    static constexpr std::array<char32_t, 5> least{0, 0, 0x80, 0x800, 0x10000};
    const auto lead = static_cast<std::uint8_t>(text[0]);
    const std::size_t size = lead >= 0xf0 ? 4 : (lead >= 0xe0 ? 3 : 2);
    bool valid = lead >= 0xc2 && lead <= 0xf4 && size <= text.size();
    char32_t code = lead & (0x7fU >> size);
    for (std::size_t i = 1; valid && i < size; ++i) {
        const auto byte = static_cast<std::uint8_t>(text[i]);
        valid = (byte & 0xc0) == 0x80;
        code = code << 6 | (byte & 0x3fU);
    }
    valid = valid && code >= least[size] && code <= 0x10ffff && (code < 0xd800 || code > 0xdfff);
    text.remove_prefix(valid ? size : 1);
    return valid ? CodePoint{code} : CodePoint{lead, lead < 0x80};
}

void append_utf8(std::string& out, char32_t code) {
    static constexpr std::array<char32_t, 4> leads{0, 0xc0, 0xe0, 0xf0};
    int more = code < 0x80 ? 0 : (code < 0x800 ? 1 : (code < 0x10000 ? 2 : 3));
    out += static_cast<char>(leads[more] | code >> (6 * more));
    while (more-- > 0) out += static_cast<char>(0x80 | (code >> (6 * more) & 0x3f));
}

bool is_control_character(char32_t code) {
    return code < 0x20 || (code >= 0x7f && code <= 0x9f) || (code >= 0x2028 && code <= 0x202e) ||
           (code >= 0x2066 && code <= 0x2069);
}

std::string escape_text(std::string_view text) {
    std::string out;
    while (!text.empty()) {
        const auto [code, valid] = take_code_point(text);
        if (!valid) {
            out += fmt::format("\\x{:02x}", std::uint32_t{code});
        } else if (code == '\n') {
            out += "\\n";
        } else if (is_control_character(code)) {
            out += fmt::format("\\u{:04x}", std::uint32_t{code});
        } else {
            if (code == '"' || code == '\\') out += '\\';
            append_utf8(out, code);
        }
    }
    return out;
}

}  // namespace lockstep::detail
