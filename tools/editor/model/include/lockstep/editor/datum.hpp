#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include <lockstep/sim/content/node.hpp>
#include <lockstep/sim/math/vector.hpp>

namespace lockstep::editor {

/// A TOML value that is being edited. Unlike a `loading::Node` it has no place, and keeps the order of its
/// keys.
struct Datum {
    using Form = loading::Node::Form;

    Form form = Form::table;
    /// A string's contents, `true`, `false`, or a number as an exact decimal.
    std::string text;
    /// Its key, in a table.
    std::string key;
    /// Those of a table are in the order written.
    std::vector<Datum> items;
    /// An erased item of an array keeps its place, so that the others keep their indices.
    bool erased = false;

    static Datum string(std::string text);
    static Datum boolean(bool value);
    static Datum integer(std::int64_t value);
    /// The shortest decimal that reads back as `value`.
    static Datum number(Fixed value);
    static Datum point(Vec2 value);
    static Datum array(std::vector<Datum> items = {});

    /// The item of a table, or null.
    const Datum* find(std::string_view wanted) const;
    /// Adds or replaces an item of a table.
    Datum& set(std::string name, Datum value);

    friend bool operator==(const Datum&, const Datum&) = default;
};

/// On one line, as TOML.
std::string to_text(const Datum& datum);

/// The keys and indices that lead to a value, from the table into which all files merge.
using Step = std::variant<std::string, std::size_t>;
using Path = std::vector<Step>;

Path operator/(Path path, Step step);
bool starts_with(const Path& path, const Path& prefix);
/// Such as `level.arena.place[3].at`.
std::string to_text(const Path& path);

/// A mistake in the content.
struct Problem {
    std::string message;
    /// Empty, and 0, where unknown.
    std::string file;
    std::uint32_t line = 0;
    std::uint32_t column = 0;
    Path path;
};

}  // namespace lockstep::editor
