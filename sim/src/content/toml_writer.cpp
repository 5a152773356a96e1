#include <cstdint>

#include <lockstep/sim/base/utf8.hpp>
#include <lockstep/sim/content/toml.hpp>

namespace lockstep::loading {
namespace {

/// All control characters lie below U+10000.
std::string unicode_escape(char32_t code) {
    constexpr std::string_view digits = "0123456789ABCDEF";
    std::string escape = "\\u";
    for (int shift = 12; shift >= 0; shift -= 4) escape += digits[code >> shift & 15];
    return escape;
}

/// TOML has no integers beyond 64 bits, so a larger one is written as a float.
std::string toml_number(const std::string& text) {
    std::int64_t whole = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), whole);
    return error == std::errc::result_out_of_range && end == text.data() + text.size() ? text + ".0" : text;
}

}  // namespace

std::string toml_string(std::string_view text) {
    constexpr std::u32string_view special = U"\"\\\n\r\t";
    constexpr std::string_view letters = "\"\\nrt";
    std::string written = "\"";
    while (!text.empty()) {
        const auto [code, valid] = detail::take_code_point(text);
        if (!valid) {
            written += static_cast<char>(code);
        } else if (const std::size_t found = special.find(code); found != std::u32string_view::npos) {
            written += {'\\', letters[found]};
        } else if (detail::is_control_character(code)) {
            written += unicode_escape(code);
        } else {
            detail::append_utf8(written, code);
        }
    }
    return written + '"';
}

std::string toml_block(std::string_view text) {
    bool plain = text.ends_with('\n') && text.find("'''") == std::string_view::npos;
    for (std::string_view rest = text; plain && !rest.empty();) {
        const char32_t code = detail::take_code_point(rest).value;
        plain = code == '\n' || code == '\t' || !detail::is_control_character(code);
    }
    return plain ? "'''\n" + std::string(text) + "'''" : toml_string(text);
}

std::string toml_key(std::string_view key) {
    constexpr std::string_view bare = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-";
    return !key.empty() && key.find_first_not_of(bare) == std::string_view::npos ? std::string(key)
                                                                                 : toml_string(key);
}

std::string toml_value(const Node& node) {
    if (node.is(Node::Form::string)) return toml_string(node.text);
    if (node.is(Node::Form::number)) return toml_number(node.text);
    if (node.is(Node::Form::boolean)) return node.text;
    std::string items;
    for (const Node& item : node.items) {
        if (!items.empty()) items += ", ";
        items += node.is(Node::Form::table) ? toml_entry(item) : toml_value(item);
    }
    if (node.is(Node::Form::array)) return '[' + items + ']';
    return items.empty() ? "{}" : "{ " + items + " }";
}

std::string toml_entry(const Node& item, std::string (*write)(const Node&)) {
    if (item.is(Node::Form::table) && item.items.size() == 1)
        return toml_key(item.key) + '.' + toml_entry(item.items.front(), write);
    return toml_key(item.key) + " = " + write(item);
}

}  // namespace lockstep::loading
