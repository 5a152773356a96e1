#pragma once

#include <array>
#include <optional>
#include <string_view>

#include <lockstep/viewer/inspector.hpp>

namespace lockstep::gui {

struct FieldTableOptions {
    /// The path of the row that is lit.
    std::string_view chosen;
    /// The same thing on another side. Values that differ there are shown too.
    const viewer::FieldRows* other = nullptr;
    /// In pixels. Zero or less is measured back from the bottom of the window.
    float height = 0;
};

/// A scrolling table of fields with a search box.
class FieldTable {
public:
    /// Returns the row that was clicked, if any.
    const viewer::FieldRow* draw(const viewer::FieldRows& fields, const FieldTableOptions& options = {});

private:
    std::array<char, 64> filter_{};
};

/// Draws a plot with a cursor at `now`. Returns the tick under the pointer while it is held there.
std::optional<Tick> draw_plot(const viewer::Plot& plot, Tick now, float height);

}  // namespace lockstep::gui
