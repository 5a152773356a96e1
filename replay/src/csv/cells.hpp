#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace lockstep::detail {

/// Cuts the lines of one row into cells.
class CsvCells {
public:
    /// Starts a row. Cells past `limits::csv_columns` + 1 are dropped.
    void split(std::string_view line, char delimiter);
    /// Adds a line to a row that `is_open`.
    void extend(std::string_view line);

    /// Whether the last cell's quote is still open.
    bool is_open() const { return state_ == State::quoted; }
    /// Whether text follows the quote that ends a cell of several lines: that quote more likely opens
    /// another.
    bool is_runaway() const { return state_ == State::runaway; }
    const std::vector<std::string>& texts() const { return cells_; }

private:
    enum class State { start, bare, quoted, closed, runaway };

    void scan(std::string_view line);

    std::vector<std::string> cells_;
    char delimiter_ = ',';
    State state_ = State::start;
};

/// `cell` without padding, in lower case, and with ASCII for typographic spaces, dashes and full-width forms.
std::string plain_cell(std::string_view cell);
/// The same for commands, whose case counts, as does all that is in quotes.
std::string plain_outside_quotes(std::string_view cell);

/// The start of `cell` in quotes, safe in a terminal.
std::string quote_cell(std::string_view cell);

}  // namespace lockstep::detail
