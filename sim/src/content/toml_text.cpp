#include "content/toml_text.hpp"

#include <algorithm>
#include <string>

namespace lockstep::loading {
namespace {

bool continues_letter(char byte) { return (byte & 0xC0) == 0x80; }

/// The offset of the first byte that breaks the pattern of UTF-8 or is zero, or else the size.
std::size_t end_of_utf8(std::string_view text) {
    for (std::size_t at = 0; at < text.size();) {
        const auto lead = static_cast<std::uint8_t>(text[at]);
        if (lead == 0 || (lead >= 0x80 && lead < 0xC2) || lead > 0xF4) return at;
        const std::size_t length = 1U + (lead >= 0xC2) + (lead >= 0xE0) + (lead >= 0xF0);
        const std::string_view rest = text.substr(at + 1, length - 1);
        if (rest.size() != length - 1 || !std::all_of(rest.begin(), rest.end(), continues_letter)) return at;
        at += length;
    }
    return text.size();
}

/// The offset of the last quote of the string that opens at `at`.
std::size_t end_of_string(std::string_view text, std::size_t at) {
    const char mark = text[at];
    const std::string close(text.substr(at, 3) == std::string(3, mark) ? 3 : 1, mark);
    for (at += close.size(); at < text.size() && !text.substr(at).starts_with(close); ++at) {
        if (mark == '"' && text[at] == '\\') ++at;
    }
    return close.size() == 1 ? at : std::min(text.find_first_not_of(mark, at), text.size()) - 1;
}

}  // namespace

std::string_view without_bom(std::string_view text) {
    return text.substr(text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
}

Place place_in(Place start, std::string_view text, std::size_t offset) {
    if (start.line == 0) return start;
    for (const char byte : text.substr(0, offset)) {
        if (byte == '\n') start = {start.source, start.line + 1, 0};
        if (!continues_letter(byte)) ++start.column;
    }
    return start;
}

void check_toml_text(Place start, std::string_view text) {
    if (const std::size_t end = end_of_utf8(text); end != text.size())
        place_in(start, text, end).fail("this is not UTF-8 text; save the file as UTF-8");

    std::size_t dots = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char byte = text[at];
        if (byte == '"' || byte == '\'') at = end_of_string(text, at);
        if (byte == '#') at = std::min(text.find('\n', at), text.size()) - 1;
        if (byte == '\n' || byte == ',' || byte == '=') dots = 0;
        if (byte == '.' && ++dots == most_depth)
            place_in(start, text, at).fail("a key is limited to " + std::to_string(most_depth) + " parts");
    }
}

}  // namespace lockstep::loading
