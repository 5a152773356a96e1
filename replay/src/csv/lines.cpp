#include "csv/lines.hpp"

#include <istream>
#include <utility>

#include <lockstep/replay/csv/reader.hpp>
#include <lockstep/sim/base/utf8.hpp>

namespace lockstep::detail {
namespace {

/// Whether a block of UTF-16 ends with the first of the two units of a character such as an emoji.
bool ends_in_lead_surrogate(std::string_view block, std::string_view mark) {
    if (mark == utf8_mark || block.size() < 2) return false;
    const char high_byte = block[block.size() - (mark == utf16_big_mark ? 2 : 1)];
    return (high_byte & 0xFC) == 0xD8;
}

}  // namespace

CsvLines::CsvLines(std::istream& stream, std::string name) : stream_(&stream), name_(std::move(name)) {}

bool CsvLines::next(std::string& line) {
    line.clear();
    int byte = next_byte();
    if (after_carriage_return_ && byte == '\n') byte = next_byte();
    if (byte < 0) return false;
    ++number_;
    for (; byte >= 0 && byte != '\n' && byte != '\r'; byte = next_byte()) {
        line += static_cast<char>(byte);
        if (line.size() > limits::csv_row_bytes) {
            throw Error(place(number_, 1), "the line is longer than the limit of " +
                                               std::to_string(limits::csv_row_bytes) +
                                               " bytes; is this a CSV file?");
        }
    }
    after_carriage_return_ = byte == '\r';
    return true;
}

ErrorPlace CsvLines::place(std::uint64_t line, std::size_t column) const {
    return {name_, static_cast<std::uint32_t>(line), static_cast<std::uint32_t>(column)};
}

std::string CsvLines::read_bytes(std::size_t most) {
    std::string bytes(most, '\0');
    stream_->read(bytes.data(), static_cast<std::streamsize>(most));
    if (stream_->bad())
        throw Error({name_}, "reading failed after line " + std::to_string(number_), ErrorCode::io);
    bytes.resize(static_cast<std::size_t>(stream_->gcount()));
    return bytes;
}

// Each block is decoded as a file of its own: it gets the file's mark, and ends between UTF-16 characters.
bool CsvLines::fill() {
    // Small, since decoding copies it and the stream has a buffer of its own. Even, for UTF-16.
    constexpr std::size_t block_bytes = 512;
    std::string block = read_bytes(block_bytes);
    if (block.empty()) return false;
    if (mark_.empty()) mark_ = byte_order_mark(block);
    if (mark_.empty()) mark_ = utf8_mark;
    if (ends_in_lead_surrogate(block, mark_)) block += read_bytes(2);
    buffer_ = to_utf8(block.insert(0, mark_), name_);
    position_ = 0;
    return true;
}

int CsvLines::next_byte() {
    while (position_ == buffer_.size()) {
        if (!fill()) return -1;
    }
    return static_cast<std::uint8_t>(buffer_[position_++]);
}

}  // namespace lockstep::detail
