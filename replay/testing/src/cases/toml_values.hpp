#pragma once

#include <charconv>
#include <limits>
#include <optional>
#include <string>
#include <string_view>

#include <lockstep/sim/content/node.hpp>

namespace lockstep::cases {

using loading::Node;
using loading::quote;

/// The number that all of `text` spells, if the type can hold it.
template <class Number>
std::optional<Number> number_in(std::string_view text) {
    Number number{};
    const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (fault != std::errc() || end != text.data() + text.size()) return std::nullopt;
    return number;
}

/// Throws `Error` unless the node is a whole number in range. A 64-bit one may be in quotes.
template <class Unsigned>
Unsigned read_whole(const Node& node, Unsigned least = 0) {
    const bool numeric =
        node.is(Node::Form::number) || (sizeof(Unsigned) == 8 && node.is(Node::Form::string));
    const std::optional<Unsigned> number = numeric ? number_in<Unsigned>(node.text) : std::nullopt;
    if (number && *number >= least) return *number;
    node.refuse(node.key, "a whole number from " + std::to_string(least) + " to " +
                              std::to_string(std::numeric_limits<Unsigned>::max()));
}

/// Throws `Error` unless the node is a string that is not empty.
const std::string& read_word(const Node& node);
bool read_flag(const Node& node);
/// Throws `Error` unless `table` is a table with only these keys.
void expect_keys(const Node& table, std::string_view owner, const std::vector<std::string>& keys);

/// `text` as a TOML string on one line. Throws `Error` if it is not UTF-8.
std::string toml_string(std::string_view text);
/// The same on several lines, where that needs no escapes.
std::string toml_block(std::string_view text);
/// The node as TOML on one line.
std::string toml_value(const Node& node);

}  // namespace lockstep::cases
