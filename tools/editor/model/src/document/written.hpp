#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <lockstep/editor/datum.hpp>

namespace lockstep::editor {

inline constexpr std::size_t nowhere = std::string::npos;

/// A value of one TOML file, with the offsets of the bytes that say it.
struct Written {
    enum class Style : std::uint8_t {
        /// A scalar, `[...]` or `{...}`.
        value,
        /// A table made by keys such as `a.b = 1`.
        dotted,
        /// A table that only the headers of tables within it mention.
        implied,
        /// The file itself, a `[table]`, or one `[[item]]`.
        section,
        /// The array of such items.
        sections
    };

    Style style = Style::section;
    Datum::Form form = Datum::Form::table;
    std::string key;
    /// As `Datum::text`.
    std::string text;
    std::vector<Written> items;

    /// Where its key begins; without one, `begin`.
    std::size_t entry = 0;
    /// The value, or the header. A dotted table has the `entry` and the `end` of its last key.
    std::size_t begin = 0;
    std::size_t end = 0;
    /// The comma after it, within brackets or braces.
    std::size_t comma = nowhere;
    /// Of a section: where its last key begins, and where that key's last line, or else the header's, ends.
    std::size_t last_entry = nowhere;
    std::size_t body_end = nowhere;

    const Written* find(std::string_view wanted) const;
};

/// The offsets are those in `to_utf8(bytes)`. Throws `Error` if the file is not valid TOML.
Written scan_toml(const std::string& file, std::string_view bytes);

/// Where the line that holds `at` begins.
std::size_t line_start(std::string_view text, std::size_t at);
/// Before the line break.
std::size_t line_end(std::string_view text, std::size_t at);
/// The first offset from `at` on that is no space or tab.
std::size_t after_blanks(std::string_view text, std::size_t at);
/// Where the spaces and tabs that end at `at` begin.
std::size_t before_blanks(std::string_view text, std::size_t at);
bool starts_line(std::string_view text, std::size_t at);
/// Whether at most a comment follows.
bool ends_line(std::string_view text, std::size_t at);

/// What commas separate in an inline array or table, in the order written.
std::vector<const Written*> entries_of(const Written& container);

}  // namespace lockstep::editor
