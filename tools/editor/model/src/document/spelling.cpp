#include "document/spelling.hpp"

#include <algorithm>

#include <lockstep/sim/content/toml.hpp>

namespace lockstep::editor {
namespace {

using loading::Node;

/// For the writer: without the erased items, and with the keys in the order written.
Node node_to_write(const Datum& datum) {
    Node node{.form = datum.form, .key = datum.key, .text = datum.text};
    for (const Datum& item : datum.items) {
        if (!item.erased) node.items.push_back(node_to_write(item));
    }
    return node;
}

std::string toml_rows(const Node& value) {
    const auto is_table = [](const Node& item) { return item.is(Node::Form::table); };
    if (!value.is(Node::Form::array) || value.items.empty() || !std::ranges::all_of(value.items, is_table))
        return toml_value(value);
    std::string text = "[\n";
    for (const Node& item : value.items) text += "    " + toml_value(item) + ",\n";
    return text + ']';
}

}  // namespace

std::string to_text(const Datum& datum) { return toml_value(node_to_write(datum)); }
std::string spell_rows(const Datum& value) { return toml_rows(node_to_write(value)); }
std::string spell_entry(const Datum& item) { return toml_entry(node_to_write(item)); }
std::string spell_line(const Datum& item) { return toml_entry(node_to_write(item), toml_rows); }

std::string spell_keys(const Keys& keys) {
    std::string text;
    for (const std::string& key : keys) text += (text.empty() ? "" : ".") + loading::toml_key(key);
    return text;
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
