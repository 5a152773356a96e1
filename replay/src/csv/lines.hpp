#pragma once

#include <cstdint>
#include <iosfwd>
#include <string>
#include <string_view>

#include <lockstep/sim/base/error.hpp>

namespace lockstep::detail {

/// Cuts a stream into lines at CR, LF or CRLF, after `to_utf8`. It holds one block at a time.
class CsvLines {
public:
    CsvLines(std::istream& stream, std::string name);

    /// False at the end. Throws `Error` past `limits::csv_row_bytes`.
    bool next(std::string& line);
    /// Of the last line read, from 1.
    std::uint64_t number() const { return number_; }
    ErrorPlace place(std::uint64_t line, std::size_t column) const;
    const std::string& name() const { return name_; }

private:
    std::string read_bytes(std::size_t most);
    bool fill();
    /// Negative at the end.
    int next_byte();

    std::istream* stream_;
    std::string name_;
    /// The file's byte-order mark, or else UTF-8's. Empty until the first block is read.
    std::string_view mark_;
    std::string buffer_;
    std::size_t position_ = 0;
    std::uint64_t number_ = 0;
    bool after_carriage_return_ = false;
};

}  // namespace lockstep::detail
