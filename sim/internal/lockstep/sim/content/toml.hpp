#pragma once

/// TOML for content, looks, bindings, cases and the editor: from text to a tree, from its nodes to values,
/// and back to text.

#include <cstddef>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <lockstep/sim/base/number_in.hpp>
#include <lockstep/sim/content/node.hpp>

namespace lockstep::loading {

/// Whether the name ends in `.toml`, in any case.
bool is_toml(std::string_view path);

/// The table of a TOML document that begins at `start`. A byte-order mark may say that it is UTF-16.
/// Throws `Error`.
Node read_toml(Place start, std::string_view bytes);

/// The place of the byte at `offset` in the UTF-8 text that begins at `start`.
Place place_in(Place start, std::string_view text, std::size_t offset);

/// The offset after the TOML string whose opening quote is at `at`.
std::size_t end_of_toml_string(std::string_view text, std::size_t at);

/// What a message calls the node: its key, unless it is the item of an array.
std::string_view name_of(const Node& node);

// Each of these throws `Error`, at the node's place, for a node that is not what it asks for.

const std::string& read_text(const Node& node);
/// A string that is not empty.
const std::string& read_word(const Node& node);
bool read_flag(const Node& node);

/// A whole number in range. TOML has none from 2^63 on, so a 64-bit one may be in quotes.
template <class Unsigned>
Unsigned read_whole(const Node& node, Unsigned least = 0) {
    const bool numeric =
        node.is(Node::Form::number) || (sizeof(Unsigned) == 8 && node.is(Node::Form::string));
    const std::optional<Unsigned> number = numeric ? number_in<Unsigned>(node.text) : std::nullopt;
    if (number && *number >= least) return *number;
    node.refuse(name_of(node), "a whole number from " + std::to_string(least) + " to " +
                                   std::to_string(std::numeric_limits<Unsigned>::max()));
}

/// A table with only these keys.
void expect_keys(const Node& table, std::string_view owner, const std::vector<std::string>& keys);

// These write TOML. Bytes that are not UTF-8 stay as they are, and then do not read back.

/// In quotes, on one line.
std::string toml_string(std::string_view text);
/// The same on several lines, where that needs no escapes.
std::string toml_block(std::string_view text);
/// Bare where it can be.
std::string toml_key(std::string_view key);
/// On one line.
std::string toml_value(const Node& node);
/// `key = value`, with the value as `write` gives it. A table of one item becomes a dotted key.
std::string toml_entry(const Node& item, std::string (*write)(const Node&) = toml_value);

}  // namespace lockstep::loading
