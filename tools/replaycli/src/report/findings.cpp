#include "report/findings.hpp"

#include <algorithm>
#include <iomanip>
#include <sstream>

#include <lockstep/replay/state/exact_text.hpp>
#include <lockstep/replay/state/json.hpp>
#include <lockstep/replay/state/text.hpp>
#include <lockstep/replay/wording.hpp>

namespace lockstep::cli {
namespace {

std::string json_of(const Value& value) {
    std::ostringstream json;
    write_json(json, value);
    return std::move(json).str();
}

bool is_plain_number(const Value& value) {
    if (value.kind() == Kind::boolean || value.kind() > Kind::angle) return false;
    return is_float(value.kind()) ? detail::is_finite_float(value) : value.text().empty();
}

bool is_plain_ascii(std::string_view text) {
    return std::ranges::all_of(
        text, [](char letter) { return letter >= ' ' && letter <= '~' && letter != '"' && letter != '\\'; });
}

std::string safe_text(const std::string& text) { return is_plain_ascii(text) ? text : printable(text); }

/// A spreadsheet runs a cell that starts as a formula does, unless an apostrophe comes first.
std::string csv_text(const RowPrinter::Cell& cell) {
    if (cell.numeric) return cell.text;
    std::string text = safe_text(cell.text);
    if (const std::size_t first = text.find_first_not_of(' ');
        first != std::string::npos && std::string_view("=+-@").find(text[first]) != std::string_view::npos)
        text.insert(0, 1, '\'');
    if (text.find_first_of("\",;") == std::string::npos) return text;
    std::ostringstream quoted;
    quoted << std::quoted(text, '"', '"');
    return std::move(quoted).str();
}

}  // namespace

std::optional<double> quantity_of(const Value& value) {
    return value.kind() != Kind::boolean && value.text().empty() ? detail::number_of(value) : std::nullopt;
}

std::string plain_text(const Value& value) {
    if (value.kind() == Kind::optional) return value.items().empty() ? "none" : plain_text(value.items()[0]);
    if (is_float(value.kind())) return detail::decimal_of(value);
    if (value.kind() == Kind::text && !value.type().is_save_state()) return std::string(value.text());
    return value.kind() <= Kind::text ? to_text(value) : json_of(value);
}

void RowPrinter::begin(std::vector<Column> columns) {
    columns_ = std::move(columns);
    if (format_ == Format::json) return;
    std::vector<Cell> names;
    names.reserve(columns_.size());
    for (const Column& column : columns_) names.push_back({column.name});
    print(names);
}

RowPrinter::Cell RowPrinter::cell_of(const Value& value) const {
    if (value.kind() == Kind::optional && !value.items().empty()) return cell_of(value.items()[0]);
    if (is_plain_number(value)) return Cell::number(detail::decimal_of(value));
    if (format_ == Format::json) return {"", json_of(value)};
    const bool quoted = format_ == Format::table && value.kind() == Kind::text;
    return {quoted ? to_text(value) : plain_text(value)};
}

void RowPrinter::print(const std::vector<Cell>& cells) {
    line_.clear();
    std::size_t edge = 0;
    for (std::size_t i = 0; i < cells.size(); ++i) {
        const Cell& cell = cells[i];
        if (format_ == Format::json) {
            line_.append(i == 0 ? "{\"" : ",\"").append(columns_[i].name).append("\":");
            line_ += !cell.json.empty()          ? cell.json
                     : is_plain_ascii(cell.text) ? '"' + cell.text + '"'
                                                 : Json(cell.text).text();
        } else if (format_ == Format::csv) {
            line_.append(i == 0 ? "" : ",").append(csv_text(cell));
        } else {
            if (!cell.text.empty()) line_.resize(i == 0 ? 0 : std::max(edge, line_.size() + 2), ' ');
            line_ += safe_text(cell.text);
            edge += columns_[i].width + 2;
        }
    }
    line_ += format_ == Format::json ? "}\n" : "\n";
    console_.show_status("");
    if (!(console_.out() << line_)) console_.flush();
}

}  // namespace lockstep::cli
