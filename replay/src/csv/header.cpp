// The part of `CsvRows` that finds and checks the header.

#include <algorithm>

#include <lockstep/replay/csv/reader.hpp>
#include <lockstep/sim/base/error.hpp>
#include <lockstep/sim/base/suggest.hpp>

#include "csv/rows.hpp"

namespace lockstep::detail {
namespace {

std::string example_header(const CsvColumns& columns) {
    std::string header = "tick,player";
    for (std::size_t i = CsvColumns::first_control; i < columns.size(); ++i) header += "," + columns[i].name;
    return header;
}

bool looks_like_data(const std::string& plain_line) {
    const std::size_t delimiter = plain_line.find_first_of(",;| ");
    return delimiter != std::string::npos &&
           plain_line.find_first_of("0123456789", delimiter) != std::string::npos &&
           plain_line.find_first_not_of("0123456789-,;| \"") == std::string::npos &&
           plain_line.find_first_of("0123456789") < delimiter;
}

/// The column that a header lacks and that `heading` is probably meant as, or null.
const std::string* meant_column(const std::string& heading, const std::vector<std::string>& absent) {
    std::string words = '_' + heading + '_';
    std::ranges::replace_if(
        words, [](char letter) { return letter == ' ' || letter == '-' || letter == '.'; }, '_');
    for (const std::string& column : absent) {
        const std::string name = plain_cell(column);
        // A shorter name is part of too many other words.
        const bool joined = name.size() >= 4 && (heading.starts_with(name) || heading.ends_with(name));
        if (joined || words.find('_' + name + '_') != std::string::npos) return &column;
    }
    // Without its column every row would count as player 0's, so that one takes a looser likeness.
    const auto player = std::ranges::find(absent, "player");
    if (player != absent.end() && closest_choice(heading, std::span(player, 1)) != nullptr) return &*player;
    return near_miss(words.substr(1, heading.size()), absent);
}

}  // namespace

// Titles are free text whose quotes need not pair up, so the search goes by lines and not by rows.
void CsvRows::find_header() {
    std::string delimiters = ",;\t|";
    std::optional<Error> near_miss;
    std::size_t skipped = 0;
    // The last row so far that looks like input, and its place.
    std::string stray;
    ErrorPlace stray_place;
    while (skipped < limits::csv_header_rows && lines_.next(line_)) {
        row_line_ = lines_.number();
        const std::string plain = plain_cell(line_);
        if (plain.empty()) continue;
        if (plain.size() == 5 && plain.starts_with("sep=")) delimiters.insert(0, 1, plain.back());
        if (split_as_header(delimiters, near_miss)) {
            if (stray.empty()) return;
            if (std::ranges::count(stray, delimiter_) == std::ranges::count(line_, delimiter_))
                throw Error(stray_place,
                            "this row of input is above the header, as after sorting a sheet; move the "
                            "header to the top");
            return warn(stray_place, "this looks like input, but rows above the header are ignored");
        }
        if (looks_like_data(plain)) {
            stray = line_;
            stray_place = place(0);
        }
        ++skipped;
    }
    const std::string advice = "; start with a header such as " + example_header(*columns_);
    if (near_miss) throw Error(near_miss->place(), near_miss->cause() + advice);
    if (skipped == 0) throw Error(lines_.place(1, 1), "the file is empty" + advice);
    const std::string searched =
        skipped == limits::csv_header_rows ? " in the first " + std::to_string(skipped) + " rows" : "";
    throw Error(lines_.place(1, 1),
                "no header was found" + searched + advice + ", and save the file as CSV in UTF-8");
}

bool CsvRows::split_as_header(std::string_view delimiters, std::optional<Error>& near_miss) {
    for (const char delimiter : delimiters) {
        cells_.split(line_, delimiter);
        const CsvLayout layout = columns_->layout_of(cells_.texts());
        if (line_.starts_with("# ") && !layout[0]) continue;
        const bool has_tick = has_column(layout, CsvColumns::tick);
        const bool has_input = columns_->has_input(layout);
        if (has_tick && has_input) {
            delimiter_ = delimiter;
            return true;
        }
        if (near_miss || layout.size() < 2) continue;
        if (has_tick)
            near_miss.emplace(place(0),
                              "the header " + quote_cell(line_) + " has none of the game's controls");
        if (has_input)
            near_miss.emplace(place(0), "the header " + quote_cell(line_) + " has no 'tick' column");
    }
    return false;
}

void CsvRows::check_header() {
    header_ = cells_.texts();
    layout_ = columns_->layout_of(header_);
    std::vector<std::string> absent;
    for (std::size_t column = 0; column < columns_->size(); ++column) {
        if (!has_column(layout_, column)) absent.push_back((*columns_)[column].name);
    }
    for (std::size_t cell = 0; cell < header_.size(); ++cell) {
        if (plain_cell(header_[cell]).empty()) continue;
        if (layout_[cell]) needed_cells_ = cell + 1;
        const std::string column = "column " + quote_cell(header_[cell]);
        if (!layout_[cell]) {
            if (const std::string* meant = meant_column(plain_cell(header_[cell]), absent))
                throw Error(place(cell), "the game has no " + column + "; did you mean '" + *meant +
                                             "'? Rename or remove it");
            warn(place(cell), "the unknown " + column + " is ignored; " +
                                  suggest(plain_cell(header_[cell]), columns_->names()));
            continue;
        }
        const auto first =
            static_cast<std::size_t>(std::ranges::find(layout_, layout_[cell]) - layout_.begin());
        if (first != cell) {
            throw Error(place(cell), column + " is a duplicate of column " + std::to_string(first + 1) +
                                         "; remove or rename one of them");
        }
    }
    for (std::size_t column = CsvColumns::first_control; column < columns_->size(); ++column) {
        if (has_column(layout_, column)) continue;
        const Control& control = (*columns_)[column];
        warnings_.push_back(place(0).text() + ": there is no column '" + control.name +
                            "', so that control rests at " + std::to_string(control.rest()));
    }
}

}  // namespace lockstep::detail
