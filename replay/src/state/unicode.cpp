#include "state/unicode.hpp"

#include <cstdint>

#include <fmt/format.h>

namespace lockstep::detail {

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
