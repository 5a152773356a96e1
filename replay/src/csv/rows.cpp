#include "csv/rows.hpp"

#include <algorithm>
#include <utility>

#include <lockstep/replay/csv/reader.hpp>
#include <lockstep/sim/base/error.hpp>

#include "csv/values.hpp"

namespace lockstep::detail {
namespace {

bool is_blank_cell(const std::string& cell) { return plain_cell(cell).empty(); }

/// The number that a row has in a column; 0 for the columns that identify it, and for its commands.
std::int32_t row_number(const CsvRow& row, std::size_t column) {
    if (column >= CsvColumns::first_control) return row.values[column - CsvColumns::first_control];
    return column == CsvColumns::present && row.present ? 1 : 0;
}

}  // namespace

CsvRows::CsvRows(std::istream& stream, std::string name, const CsvColumns& columns,
                 const CommandTypes& commands)
    : columns_(&columns), commands_(&commands), lines_(stream, std::move(name)) {
    find_header();
    finish_row();
    check_header();
}

bool CsvRows::next(CsvRow& row) {
    while (lines_.next(line_)) {
        row_line_ = lines_.number();
        if (is_comment()) continue;
        cells_.split(line_, delimiter_);
        finish_row();
        if (std::ranges::all_of(cells_.texts(), is_blank_cell) || is_repeated_header()) continue;
        parse(row);
        return true;
    }
    return false;
}

void CsvRows::check_repeat(const CsvRow& earlier, const CsvRow& later) const {
    for (std::size_t cell = 0; cell < layout_.size(); ++cell) {
        if (!layout_[cell]) continue;
        const std::size_t column = *layout_[cell];
        const std::int32_t here = row_number(later, column);
        const std::int32_t there = row_number(earlier, column);
        if (here == there && (column != CsvColumns::commands || earlier.commands == later.commands)) continue;
        const std::string values = here != there
                                       ? " is " + std::to_string(here) + " here and " + std::to_string(there)
                                       : " differ from those";
        throw Error(lines_.place(later.line, cell + 1),
                    "two different rows are for tick " + std::to_string(later.tick) + " and player " +
                        std::to_string(later.player) + ": " + (*columns_)[column].name + values +
                        " on line " + std::to_string(earlier.line) + "; remove one of them");
    }
}

ErrorPlace CsvRows::commands_place(const CsvRow& row) const {
    const auto cell = std::ranges::find(layout_, std::optional(CsvColumns::commands)) - layout_.begin();
    return lines_.place(row.line, static_cast<std::size_t>(cell) + 1);
}

void CsvRows::finish_row() {
    std::size_t size = line_.size();
    bool looks_like_row = false;
    while (cells_.is_open() && size <= limits::csv_row_bytes && lines_.next(line_)) {
        const bool numbered = !line_.empty() && line_[0] >= '0' && line_[0] <= '9';
        const auto cells = static_cast<std::size_t>(std::ranges::count(line_, delimiter_)) + 1;
        looks_like_row |= numbered && !header_.empty() && cells >= header_.size();
        cells_.extend(line_);
        size += line_.size() + 1;
    }
    const std::size_t last = cells_.texts().size() - 1;
    if (cells_.is_open() || cells_.is_runaway()) {
        const std::string column = last < header_.size() ? " in column " + quote_cell(header_[last]) : "";
        throw Error(place(last), "the quote before " + quote_cell(cells_.texts()[last]) + column +
                                     " is not closed; close or remove it");
    }
    if (looks_like_row) {
        throw Error(
            place(last),
            "a quoted cell runs on over lines that look like rows of input; close or remove the quote");
    }
    if (last >= limits::csv_columns || size > limits::csv_row_bytes) {
        throw Error(place(last), "the row is past the limit of " + std::to_string(limits::csv_columns) +
                                     " columns or " + std::to_string(limits::csv_row_bytes) + " bytes");
    }
}

// A spreadsheet's #REF! is a fault to report, and an ignored first column may start with anything.
bool CsvRows::is_comment() const {
    if (!layout_[0] && line_.find(delimiter_) != std::string::npos) return false;
    return line_ == "#" || line_.starts_with("# ") || line_ == "```";
}

bool CsvRows::is_repeated_header() const {
    const auto tick = std::ranges::find(layout_, std::optional(CsvColumns::tick)) - layout_.begin();
    const std::vector<std::string>& cells = cells_.texts();
    return tick < std::ssize(cells) && plain_cell(cells[tick]) == "tick" &&
           columns_->layout_of(cells) == layout_;
}

void CsvRows::parse(CsvRow& row) {
    const std::vector<std::string>& cells = cells_.texts();
    if (cells.size() < needed_cells_) {
        throw Error(place(cells.size()),
                    "the row is short: it ends before column " + quote_cell(header_[cells.size()]) +
                        ", with " + std::to_string(cells.size()) + " of " + std::to_string(needed_cells_) +
                        " cells; give every column a cell");
    }
    row.line = row_line_;
    row.player = 0;
    row.present = true;
    row.commands.clear();
    row.values.clear();
    for (std::size_t column = CsvColumns::first_control; column < columns_->size(); ++column) {
        row.values.push_back((*columns_)[column].rest());
    }
    for (std::size_t cell = 0; cell < cells.size(); ++cell) {
        if (cell >= layout_.size()) {
            if (is_blank_cell(cells[cell])) continue;
            throw Error(place(cell),
                        quote_cell(cells[cell]) + " lies beyond the header's last column; " +
                            "remove it, or put quotes around a value that contains the delimiter");
        }
        if (layout_[cell]) {
            parse_cell(cell, row);
        } else if (!warned_of_unnamed_ && is_blank_cell(header_[cell]) && !is_blank_cell(cells[cell])) {
            warned_of_unnamed_ = true;
            warn(place(cell),
                 quote_cell(cells[cell]) + " is in a column with no name; such columns are ignored");
        }
    }
}

void CsvRows::parse_cell(std::size_t cell, CsvRow& row) const {
    const std::size_t column = *layout_[cell];
    const std::string& text = cells_.texts()[cell];
    try {
        if (column == CsvColumns::commands) {
            row.commands = parse_csv_commands(plain_outside_quotes(text), *commands_);
            return;
        }
        // Spreadsheets use semicolons where the comma is the decimal mark.
        const char decimal_mark = delimiter_ == ';' ? ',' : '.';
        const std::int32_t number = parse_csv_number(plain_cell(text), (*columns_)[column], decimal_mark);
        if (column == CsvColumns::tick) row.tick = static_cast<Tick>(number);
        if (column == CsvColumns::player) row.player = static_cast<std::uint32_t>(number);
        if (column == CsvColumns::present) row.present = number != 0;
        if (column >= CsvColumns::first_control) row.values[column - CsvColumns::first_control] = number;
    } catch (const Error& cause) {
        throw Error(place(cell),
                    quote_cell(text) + " in column '" + (*columns_)[column].name + "' " + cause.what());
    }
}

void CsvRows::warn(const ErrorPlace& where, const std::string& warning) {
    constexpr std::size_t most = 20;
    if (warnings_.size() < most) {
        warnings_.push_back(where.text() + ": " + warning);
    } else if (warnings_.size() == most) {
        warnings_.push_back(lines_.name() + ": more columns are ignored");
    }
}

}  // namespace lockstep::detail
