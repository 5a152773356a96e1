#include <cstdint>
#include <iterator>

#include <utf8.h>

#include <lockstep/sim/base/error.hpp>
#include <lockstep/sim/base/utf8.hpp>

namespace lockstep::detail {
namespace {

std::string utf16_to_utf8(std::string_view bytes, bool big_endian) {
    if (bytes.size() % 2 != 0) throw utf8::not_enough_room();
    std::u16string units(bytes.size() / 2, u'\0');
    for (std::size_t i = 0; i < units.size(); ++i) {
        const auto first = static_cast<std::uint8_t>(bytes[2 * i]);
        const auto second = static_cast<std::uint8_t>(bytes[2 * i + 1]);
        units[i] = static_cast<char16_t>(big_endian ? first << 8 | second : second << 8 | first);
    }
    return utf8::utf16to8(units);
}

}  // namespace

std::string_view byte_order_mark(std::string_view bytes) {
    for (const std::string_view mark : {utf8_mark, utf16_little_mark, utf16_big_mark}) {
        if (bytes.starts_with(mark)) return mark;
    }
    return {};
}

std::string to_utf8(std::string_view bytes, std::string_view file) try {
    const std::string_view mark = byte_order_mark(bytes);
    const std::string text =
        mark.size() == 2 ? utf16_to_utf8(bytes, mark == utf16_big_mark) : std::string(bytes);
    std::string_view unmarked = text;
    while (unmarked.starts_with(utf8_mark)) unmarked.remove_prefix(utf8_mark.size());
    return std::string(unmarked);
} catch (const utf8::exception&) {
    throw Error({std::string(file)}, "this UTF-16 text is damaged or cut short; save the file as UTF-8");
}

std::size_t end_of_utf8(std::string_view text) {
    return static_cast<std::size_t>(utf8::find_invalid(text.begin(), text.end()) - text.begin());
}

CodePoint take_code_point(std::string_view& text) {
    constexpr std::size_t longest_character = 4;
    const auto lead = static_cast<std::uint8_t>(text[0]);
    if (lead < 0x80 || end_of_utf8(text.substr(0, longest_character)) == 0) {
        text.remove_prefix(1);
        return {lead, lead < 0x80};
    }
    auto next = text.begin();
    const char32_t code = utf8::unchecked::next(next);
    text.remove_prefix(static_cast<std::size_t>(next - text.begin()));
    return {code};
}

void append_utf8(std::string& out, char32_t code) { utf8::unchecked::append(code, std::back_inserter(out)); }

bool is_control_character(char32_t code) {
    return code < 0x20 || (code >= 0x7f && code <= 0x9f) || (code >= 0x2028 && code <= 0x202e) ||
           (code >= 0x2066 && code <= 0x2069);
}

}  // namespace lockstep::detail
