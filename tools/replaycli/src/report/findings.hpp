#pragma once

#include <optional>
#include <string>
#include <vector>

#include <lockstep/replay/query.hpp>

#include "support/console.hpp"

namespace lockstep::cli {

/// A value on one line, and whole: a number or a name as it is, a text without quotes, and anything else as
/// JSON.
std::string plain_text(const Value& value);
/// Its number, unless it is a bool or has a name, as an enumerator does.
std::optional<double> quantity_of(const Value& value);

/// Prints rows as they come: as a table, as CSV, or as one JSON object a line.
class RowPrinter {
public:
    enum class Format { table, csv, json };

    struct Column {
        const char* name;
        /// In a table. A longer cell pushes the rest of its row on.
        std::size_t width;
    };

    struct Cell {
        std::string text;
        /// Empty if it is the text as a string.
        std::string json;
        /// A spreadsheet may take it for a number.
        bool numeric = false;

        static Cell none() { return {"", "null"}; }
        static Cell number(const std::string& digits) { return {digits, digits, true}; }
        static Cell whole(std::uint64_t value) { return number(std::to_string(value)); }
    };

    RowPrinter(Console& console, Format format) : console_(console), format_(format) {}

    Format format() const { return format_; }
    bool has_begun() const { return !columns_.empty(); }

    void begin(std::vector<Column> columns);
    /// A cell for each column.
    void print(const std::vector<Cell>& cells);
    Cell cell_of(const Value& value) const;

private:
    Console& console_;
    Format format_;
    std::vector<Column> columns_;
    std::string line_;
};

}  // namespace lockstep::cli
