#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace lockstep::loading {

inline constexpr std::size_t most_depth = 32;

/// Where something was written. Lines and columns count from 1, and columns count code points.
struct Place {
    /// A file's path or an override, which must outlive the place.
    std::string_view source;
    /// 0 in an override.
    std::uint32_t line = 0;
    /// 0 in a script.
    std::uint32_t column = 0;

    std::string text() const;
    /// Throws `Error`.
    [[noreturn]] void fail(const std::string& cause) const;
};

/// A TOML value.
struct Node {
    enum class Form : std::uint8_t { table, array, string, number, boolean };

    Form form = Form::table;
    /// Its key, in a table.
    std::string key;
    /// A string, `true`, `false`, or a number as an exact decimal in its shortest form.
    std::string text;
    /// Those of a table are sorted by key.
    std::vector<Node> items;
    Place key_place;
    Place place;

    bool is(Form wanted) const { return form == wanted; }
    /// The item of a table, or null.
    const Node* find(std::string_view wanted) const;
    Node* find(std::string_view wanted);
    /// The item of a table. A missing one is added as an empty table, written at `where`.
    Node& find_or_add(const std::string& wanted, Place where);
    std::vector<std::string> keys() const;

    /// Throws `Error`, saying that `what` must be `wanted` and is not.
    [[noreturn]] void refuse(std::string_view what, const std::string& wanted) const;
    /// Itself, if it has this form; otherwise as `refuse`.
    const Node& expect(Form wanted, std::string_view what) const;
    /// Throws `Error`, saying that `owner` has no such key.
    [[noreturn]] void refuse_key(std::string_view owner, const std::vector<std::string>& choices) const;
};

/// `text` in single quotes, cut short if it is long.
std::string quote(std::string_view text);

/// A float field tells it from 0.
inline constexpr std::string_view negative_zero = "-0.0";

/// A TOML integer or float as `Node::text` has it, so that equal numbers have equal text.
std::string shortest_decimal(std::string_view written);

}  // namespace lockstep::loading
