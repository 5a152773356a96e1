#include "csv/cells.hpp"

#include <lockstep/replay/csv/reader.hpp>

#include "state/unicode.hpp"

namespace lockstep::detail {
namespace {

char32_t plain_character(char32_t code) {
    const bool space = code == '\t' || code == '\n' || code == 0xa0 || (code >= 0x2000 && code <= 0x200b) ||
                       code == 0x202f || code == 0x3000 || code == 0xfeff;
    if (space) return ' ';
    if (code == 0x2212 || (code >= 0x2010 && code <= 0x2013)) return '-';
    if (code == 0x2019) return '\'';
    if (code >= 0xff01 && code <= 0xff5e) code -= 0xff01 - '!';
    return code;
}

/// Takes one character of padding off the front of `text`, if it starts with one.
bool take_padding(std::string_view& text) {
    std::string_view rest = text;
    if (plain_character(take_code_point(rest).value) != ' ') return false;
    text = rest;
    return true;
}

}  // namespace

void CsvCells::split(std::string_view line, char delimiter) {
    cells_.assign(1, {});
    delimiter_ = delimiter;
    state_ = State::start;
    scan(line);
}

void CsvCells::extend(std::string_view line) {
    cells_.back() += '\n';
    scan(line);
}

void CsvCells::scan(std::string_view line) {
    while (!line.empty() && cells_.size() <= limits::csv_columns) {
        std::string& cell = cells_.back();
        const char letter = line[0];
        if (state_ == State::quoted) {
            const bool doubled = line.starts_with("\"\"");
            if (letter != '"' || doubled) cell += letter;
            if (letter == '"' && !doubled) state_ = State::closed;
            if (doubled) line.remove_prefix(1);
        } else if (letter == delimiter_) {
            cells_.emplace_back();
            state_ = State::start;
        } else if (state_ != State::bare && take_padding(line)) {
            continue;
        } else if (state_ == State::start && letter == '"') {
            state_ = State::quoted;
        } else if (state_ == State::closed && cell.find('\n') != std::string::npos) {
            state_ = State::runaway;
            return;
        } else {
            // The quote stays, so that "5"6 is not taken for a number.
            if (state_ == State::closed) cell += '"';
            cell += letter;
            state_ = State::bare;
        }
        line.remove_prefix(1);
    }
}

std::string plain_cell(std::string_view cell) {
    std::string plain;
    while (!cell.empty()) {
        const char32_t code = plain_character(take_code_point(cell).value);
        const char32_t lower = code >= 'A' && code <= 'Z' ? code + ('a' - 'A') : code;
        if (code != ' ' || (!plain.empty() && plain.back() != ' ')) append_utf8(plain, lower);
    }
    if (plain.ends_with(' ')) plain.pop_back();
    return plain;
}

std::string plain_outside_quotes(std::string_view cell) {
    std::string plain;
    bool quoted = false;
    for (bool escaped = false; !cell.empty();) {
        const char32_t code = take_code_point(cell).value;
        append_utf8(plain, quoted ? code : plain_character(code));
        if (code == '"' && !escaped) quoted = !quoted;
        escaped = quoted && !escaped && code == '\\';
    }
    return plain;
}

std::string quote_cell(std::string_view cell) {
    std::string_view rest = cell;
    for (int shown = 0; shown < 40 && !rest.empty(); ++shown) take_code_point(rest);
    return "'" + escape_text(cell.substr(0, cell.size() - rest.size())) + (rest.empty() ? "'" : "...'");
}

}  // namespace lockstep::detail
