#include "cases/toml_values.hpp"

#include <algorithm>

#include <fmt/core.h>

#include <lockstep/sim/base/error.hpp>

#include "state/unicode.hpp"

namespace lockstep::cases {

const std::string& read_word(const Node& node) {
    if (node.expect(Node::Form::string, node.key).text.empty())
        node.refuse(node.key, "one that is not empty");
    return node.text;
}

bool read_flag(const Node& node) { return node.expect(Node::Form::boolean, node.key).text == "true"; }

void expect_keys(const Node& table, std::string_view owner, const std::vector<std::string>& keys) {
    for (const Node& item : table.expect(Node::Form::table, owner).items) {
        if (std::find(keys.begin(), keys.end(), item.key) == keys.end()) item.refuse_key(owner, keys);
    }
}

std::string toml_string(std::string_view text) {
    std::string written = "\"";
    for (std::string_view rest = text; !rest.empty();) {
        const auto [code, valid] = detail::take_code_point(rest);
        if (!valid)
            throw Error("a case holds only UTF-8, which " + detail::escape_text(quote(text)) + " is not");
        if (code == '\n') {
            written += "\\n";
        } else if (detail::is_control_character(code)) {
            written += fmt::format("\\U{:08x}", std::uint32_t{code});
        } else {
            if (code == '"' || code == '\\') written += '\\';
            detail::append_utf8(written, code);
        }
    }
    return written + '"';
}

std::string toml_block(std::string_view text) {
    bool plain = text.ends_with('\n') && text.find("'''") == std::string_view::npos;
    for (std::string_view rest = text; plain && !rest.empty();) {
        const auto [code, valid] = detail::take_code_point(rest);
        plain = valid && (code == '\n' || code == '\t' || !detail::is_control_character(code));
    }
    return plain ? "'''\n" + std::string(text) + "'''" : toml_string(text);
}

std::string toml_value(const Node& node) {
    if (node.is(Node::Form::string)) return toml_string(node.text);
    const bool table = node.is(Node::Form::table);
    if (!table && !node.is(Node::Form::array)) return node.text;
    std::string items;
    for (const Node& item : node.items) {
        if (!items.empty()) items += ", ";
        if (table) items += toml_string(item.key) + " = ";
        items += toml_value(item);
    }
    return table ? '{' + items + '}' : '[' + items + ']';
}

}  // namespace lockstep::cases
