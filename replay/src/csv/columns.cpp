#include "csv/columns.hpp"

#include <algorithm>

#include <lockstep/replay/limits.hpp>
#include <lockstep/sim/base/limits.hpp>

#include "csv/cells.hpp"

namespace lockstep::detail {
namespace {

std::string without_underscores(std::string name) {
    std::erase(name, '_');
    return name;
}

}  // namespace

CsvColumns::CsvColumns(std::span<const Control> controls)
    : columns_{{"tick", ControlKind::axis, 0, limits::last_tick - 1},
               {"player", ControlKind::axis, 0, limits::players - 1},
               {"present"},
               {"commands"}} {
    columns_.insert(columns_.end(), controls.begin(), controls.end());
    for (const Control& column : columns_) {
        names_.push_back(column.name);
        lower_names_.push_back(plain_cell(column.name));
    }
}

CsvLayout CsvColumns::layout_of(const std::vector<std::string>& header) const {
    CsvLayout layout;
    for (const std::string& heading : header) layout.push_back(find(heading));
    return layout;
}

bool CsvColumns::has_input(const CsvLayout& layout) const {
    const std::size_t first = size() > first_control ? first_control : player;
    return std::ranges::any_of(layout, [&](const auto& column) { return column >= first; });
}

std::optional<std::size_t> CsvColumns::find(std::string_view heading) const {
    // NumPy and gnuplot write the header as a comment.
    if (heading.starts_with('#')) heading.remove_prefix(1);
    std::string name = plain_cell(heading);
    if (name.empty()) return std::nullopt;
    std::ranges::replace_if(name, [](char letter) { return letter == ' ' || letter == '-'; }, '_');
    const auto exact = std::ranges::find(lower_names_, name);
    if (exact != lower_names_.end()) return exact - lower_names_.begin();

    name = without_underscores(name);
    if (std::ranges::count(lower_names_, name, without_underscores) != 1) return std::nullopt;
    return std::ranges::find(lower_names_, name, without_underscores) - lower_names_.begin();
}

bool has_column(const CsvLayout& layout, std::size_t column) {
    return std::ranges::find(layout, std::optional(column)) != layout.end();
}

}  // namespace lockstep::detail
