#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <lockstep/replay/command_text.hpp>
#include <lockstep/sim/base/types.hpp>

#include "csv/cells.hpp"
#include "csv/columns.hpp"
#include "csv/lines.hpp"

namespace lockstep::detail {

/// One player's input from one tick on.
struct CsvRow {
    std::uint64_t line = 0;
    Tick tick = 0;
    std::uint32_t player = 0;
    bool present = true;
    std::vector<std::int32_t> values;
    std::vector<Term> commands;
};

/// One pass over an input CSV, which checks each row by itself. Faults are thrown as `Error`.
class CsvRows {
public:
    /// Reads up to the header. `stream`, `columns` and `commands` must outlive this.
    CsvRows(std::istream& stream, std::string name, const CsvColumns& columns, const CommandTypes& commands);

    /// False at the end.
    bool next(CsvRow& row);
    /// Throws unless two rows for one tick and player say the same.
    void check_repeat(const CsvRow& earlier, const CsvRow& later) const;
    ErrorPlace commands_place(const CsvRow& row) const;
    /// About what has been read so far.
    const std::vector<std::string>& warnings() const { return warnings_; }

private:
    void find_header();
    bool split_as_header(std::string_view delimiters, std::optional<Error>& near_miss);
    void check_header();
    void finish_row();
    bool is_comment() const;
    bool is_repeated_header() const;
    void parse(CsvRow& row);
    void parse_cell(std::size_t cell, CsvRow& row) const;
    /// `file:line:column: ` for a cell of the present row.
    ErrorPlace place(std::size_t cell) const { return lines_.place(row_line_, cell + 1); }
    void warn(const ErrorPlace& where, const std::string& warning);

    const CsvColumns* columns_;
    const CommandTypes* commands_;
    CsvLines lines_;
    std::string line_;
    std::uint64_t row_line_ = 0;
    CsvCells cells_;
    char delimiter_ = ',';
    std::vector<std::string> header_;
    CsvLayout layout_;
    /// Up to the last column that is not ignored.
    std::size_t needed_cells_ = 0;
    bool warned_of_unnamed_ = false;
    std::vector<std::string> warnings_;
};

}  // namespace lockstep::detail
