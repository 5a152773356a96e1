#pragma once

#include <cstdint>
#include <iosfwd>
#include <string>
#include <string_view>

namespace lockstep::detail {

/// Cuts a stream into lines at CR, LF or CRLF. UTF-16 becomes UTF-8; other encodings pass through.
class CsvLines {
public:
    /// Throws `Error` for a file that is plainly not text, such as a workbook.
    CsvLines(std::istream& stream, std::string name);

    /// False at the end. Throws `Error` past `limits::csv_row_bytes`.
    bool next(std::string& line);
    /// Of the last line read, from 1.
    std::uint64_t number() const { return number_; }
    /// `file:line:column: `, to start a message.
    std::string place(std::uint64_t line, std::size_t column) const;
    const std::string& name() const { return name_; }

private:
    enum class Encoding { bytes, utf16_little, utf16_big };

    bool fill();
    int next_byte();
    /// A byte or a UTF-16 unit; negative at the end.
    int next_unit();

    std::istream* stream_;
    std::string name_;
    std::string buffer_;
    std::size_t position_ = 0;
    Encoding encoding_ = Encoding::bytes;
    std::uint64_t number_ = 0;
    bool after_carriage_return_ = false;
};

}  // namespace lockstep::detail
