#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <lockstep/sim/input/control.hpp>

namespace lockstep::detail {

/// For each cell of a header, the position in `CsvColumns` of the column that it names, if any.
using CsvLayout = std::vector<std::optional<std::size_t>>;

/// The columns that a game's input CSV may have: four fixed ones, then its controls.
class CsvColumns {
public:
    static constexpr std::size_t tick = 0;
    static constexpr std::size_t player = 1;
    static constexpr std::size_t present = 2;
    static constexpr std::size_t commands = 3;
    static constexpr std::size_t first_control = 4;

    explicit CsvColumns(std::span<const Control> controls);

    std::size_t size() const { return columns_.size(); }
    /// The name and range of a column.
    const Control& operator[](std::size_t column) const { return columns_[column]; }
    const std::vector<std::string>& names() const { return names_; }

    CsvLayout layout_of(const std::vector<std::string>& header) const;
    /// Whether a layout names a control; for a game with none, any column but `tick`.
    bool has_input(const CsvLayout& layout) const;

private:
    std::optional<std::size_t> find(std::string_view heading) const;

    std::vector<Control> columns_;
    std::vector<std::string> names_;
    std::vector<std::string> lower_names_;
};

bool has_column(const CsvLayout& layout, std::size_t column);

}  // namespace lockstep::detail
