#include "document/spelling.hpp"

#include <algorithm>
#include <charconv>

namespace lockstep::editor {
namespace {

std::string spell_string(const std::string& text) {
    constexpr std::string_view special = "\"\\\n\r\t";
    constexpr std::string_view letters = "\"\\nrt";
    constexpr std::string_view digits = "0123456789ABCDEF";
    std::string spelled = "\"";
    for (const char letter : text) {
        const auto byte = static_cast<unsigned char>(letter);
        if (const std::size_t found = special.find(letter); found != std::string_view::npos) {
            spelled += {'\\', letters[found]};
        } else if (byte < 0x20 || byte == 0x7F) {
            spelled += {'\\', 'u', '0', '0', digits[byte / 16U], digits[byte % 16U]};
        } else {
            spelled += letter;
        }
    }
    return spelled + '"';
}

std::string spell_key(const std::string& key) {
    constexpr std::string_view bare = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-";
    return !key.empty() && key.find_first_not_of(bare) == std::string::npos ? key : spell_string(key);
}

/// TOML has no integers beyond 64 bits.
std::string spell_number(const std::string& text) {
    std::int64_t whole = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), whole);
    return error == std::errc::result_out_of_range && end == text.data() + text.size() ? text + ".0" : text;
}

std::string spell_assignment(const Datum& item, std::string (*spell_value)(const Datum&)) {
    if (item.form == Datum::Form::table && item.items.size() == 1)
        return spell_key(item.key) + '.' + spell_assignment(item.items.front(), spell_value);
    return spell_key(item.key) + " = " + spell_value(item);
}

}  // namespace

std::string to_text(const Datum& datum) {
    if (datum.form == Datum::Form::string) return spell_string(datum.text);
    if (datum.form == Datum::Form::number) return spell_number(datum.text);
    if (datum.form == Datum::Form::boolean) return datum.text;
    std::string items;
    for (const Datum& item : datum.items) {
        if (item.erased) continue;
        if (!items.empty()) items += ", ";
        items += datum.form == Datum::Form::table ? spell_entry(item) : to_text(item);
    }
    if (datum.form == Datum::Form::array) return '[' + items + ']';
    return items.empty() ? "{}" : "{ " + items + " }";
}

std::string spell_keys(const Keys& keys) {
    std::string text;
    for (const std::string& key : keys) text += (text.empty() ? "" : ".") + spell_key(key);
    return text;
}

std::string spell_entry(const Datum& item) { return spell_assignment(item, to_text); }
std::string spell_line(const Datum& item) { return spell_assignment(item, spell_rows); }

std::string spell_rows(const Datum& value) {
    if (!holds_tables(value)) return to_text(value);
    std::string text = "[\n";
    for (const Datum& item : value.items) {
        if (!item.erased) text += "    " + to_text(item) + ",\n";
    }
    return text + ']';
}

std::string spell_section(const Keys& keys, const Datum& table, bool in_array) {
    const auto is_table = [](const Datum& item) { return item.form == Datum::Form::table; };
    std::string text;
    if (!in_array && holds_definitions(keys) && !table.items.empty() &&
        std::ranges::all_of(table.items, is_table)) {
        for (const Datum& item : table.items)
            text += (text.empty() ? "" : "\n\n") + spell_section({keys.front(), item.key}, item);
        return text;
    }
    text = in_array ? "[[" + spell_keys(keys) + "]]" : '[' + spell_keys(keys) + ']';
    for (const Datum& item : table.items) text += '\n' + spell_line(item);
    return text;
}

bool holds_tables(const Datum& value) {
    const auto fits = [](const Datum& item) { return item.erased || item.form == Datum::Form::table; };
    return value.form == Datum::Form::array && std::ranges::all_of(value.items, fits) &&
           !std::ranges::all_of(value.items, &Datum::erased);
}

bool holds_definitions(const Keys& keys) {
    return keys.size() == 1 && (keys.front() == "resource" || keys.front() == "level");
}

}  // namespace lockstep::editor
