#include "frame/text.hpp"

#include <array>

namespace lockstep::cli {
namespace {

struct Character {
    std::uint32_t code = 0;
    /// 0 if the text does not start with well-formed UTF-8.
    std::size_t bytes = 0;
};

Character first_character(std::string_view text) {
    const auto lead = static_cast<std::uint8_t>(text[0]);
    if (lead < 0x80) return {lead, 1};
    const std::size_t bytes = lead >= 0xF0 ? 4 : (lead >= 0xE0 ? 3 : 2);
    if (lead < 0xC0 || lead > 0xF4 || text.size() < bytes) return {};
    std::uint32_t code = lead & (0x7FU >> bytes);
    for (const char letter : text.substr(1, bytes - 1)) {
        if ((letter & 0xC0) != 0x80) return {};
        code = code << 6 | (letter & 0x3F);
    }
    constexpr std::array<std::uint32_t, 5> least_code{0, 0, 0x80, 0x800, 0x10000};
    if (code < least_code[bytes] || code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF)) return {};
    return {code, bytes};
}

/// C0 and C1 controls, Unicode's line separators, and its overrides of the writing direction.
bool steers_terminal(std::uint32_t code) {
    return code < 0x20 || (code >= 0x7F && code <= 0x9F) || (code >= 0x2028 && code <= 0x202E) ||
           (code >= 0x2066 && code <= 0x2069);
}

std::string digits(std::uint64_t value, std::uint32_t base, std::size_t count) {
    std::string text(count, '0');
    for (; count > 0; value /= base) text[--count] = "0123456789abcdef"[value % base];
    return text;
}

}  // namespace

std::string printable(std::string_view text) {
    std::string result;
    while (!text.empty()) {
        const Character character = first_character(text);
        if (character.bytes == 0) {
            result += "\\x" + digits(static_cast<std::uint8_t>(text[0]), 16, 2);
        } else if (steers_terminal(character.code)) {
            result += "\\u" + digits(character.code, 16, 4);
        } else {
            result += text.substr(0, character.bytes);
        }
        text.remove_prefix(character.bytes == 0 ? 1 : character.bytes);
    }
    return result;
}

std::string hash_text(Hash hash) { return digits(hash, 16, 16); }

std::string list_text(const std::vector<std::string>& items) {
    std::string text;
    for (const std::string& item : items) text += (&item == items.data() ? "" : ", ") + item;
    return text;
}

}  // namespace lockstep::cli
