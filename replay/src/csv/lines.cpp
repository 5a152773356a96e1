#include "csv/lines.hpp"

#include <array>
#include <istream>
#include <utility>

#include <lockstep/replay/csv/reader.hpp>
#include <lockstep/sim/base/error.hpp>

#include "state/unicode.hpp"

namespace lockstep::detail {
namespace {

using namespace std::string_view_literals;

struct ForeignFormat {
    std::string_view magic;
    const char* description;
};

constexpr std::array foreign_formats{
    ForeignFormat{"PK\3\4", "a workbook or a zip archive"},
    ForeignFormat{"\xd0\xcf\x11\xe0", "an Excel workbook"},
    ForeignFormat{"\x1f\x8b", "compressed with gzip"},
    ForeignFormat{"\xff\xfe\0\0"sv, "UTF-32 text"},
    ForeignFormat{"\0\0\xfe\xff"sv, "UTF-32 text"},
};

}  // namespace

CsvLines::CsvLines(std::istream& stream, std::string name) : stream_(&stream), name_(std::move(name)) {
    fill();
    for (const ForeignFormat& format : foreign_formats) {
        if (buffer_.starts_with(format.magic)) {
            throw Error(name_ + ": the file is " + format.description + "; save it as CSV in UTF-8");
        }
    }
    const bool little_mark = buffer_.starts_with("\xff\xfe");
    const bool big_mark = buffer_.starts_with("\xfe\xff");
    if (little_mark || big_mark) position_ = 2;
    if (buffer_.starts_with("\xef\xbb\xbf")) position_ = 3;
    // Without a mark, UTF-16 shows by the zero half of its first letter.
    if (little_mark || buffer_.find('\0') == 1) encoding_ = Encoding::utf16_little;
    if (big_mark || buffer_.starts_with('\0')) encoding_ = Encoding::utf16_big;
}

bool CsvLines::next(std::string& line) {
    line.clear();
    int unit = next_unit();
    if (after_carriage_return_ && unit == '\n') unit = next_unit();
    if (unit < 0) return false;
    ++number_;
    for (char32_t high_surrogate = 0; unit >= 0 && unit != '\n' && unit != '\r'; unit = next_unit()) {
        const auto code = static_cast<char32_t>(unit);
        if (encoding_ == Encoding::bytes) {
            line += static_cast<char>(unit);
        } else if (high_surrogate != 0 && code >> 10 == 0xdc00 >> 10) {
            line.resize(line.size() - 3);
            append_utf8(line, 0x10000 + ((high_surrogate & 0x3ff) << 10 | (code & 0x3ff)));
        } else {
            append_utf8(line, code);
        }
        high_surrogate = code >> 10 == 0xd800 >> 10 ? code : 0;
        if (line.size() > limits::csv_row_bytes) {
            throw Error(place(number_, 1) + "the line is longer than the limit of " +
                        std::to_string(limits::csv_row_bytes) + " bytes; is this a CSV file?");
        }
    }
    after_carriage_return_ = unit == '\r';
    return true;
}

std::string CsvLines::place(std::uint64_t line, std::size_t column) const {
    return name_ + ":" + std::to_string(line) + ":" + std::to_string(column) + ": ";
}

bool CsvLines::fill() {
    buffer_.resize(std::size_t{1} << 16);
    stream_->read(buffer_.data(), static_cast<std::streamsize>(buffer_.size()));
    if (stream_->bad()) throw Error(name_ + ": reading failed after line " + std::to_string(number_));
    buffer_.resize(static_cast<std::size_t>(stream_->gcount()));
    position_ = 0;
    return !buffer_.empty();
}

int CsvLines::next_byte() {
    if (position_ == buffer_.size() && !fill()) return -1;
    return static_cast<std::uint8_t>(buffer_[position_++]);
}

int CsvLines::next_unit() {
    const int first = next_byte();
    if (encoding_ == Encoding::bytes || first < 0) return first;
    const int second = next_byte();
    if (second < 0)
        throw Error(name_ + ": the file ends in the middle of a UTF-16 character; it was cut short");
    return encoding_ == Encoding::utf16_little ? second << 8 | first : first << 8 | second;
}

}  // namespace lockstep::detail
