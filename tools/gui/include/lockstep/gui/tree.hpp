#pragma once

#include <span>

#include <lockstep/viewer/state_tree.hpp>

namespace lockstep::gui {

struct TreeClick {
    enum class On { fold, row, row_twice, link };

    /// Null if there was none.
    const viewer::TreeRow* row = nullptr;
    On on = On::row;
};

/// A scrolling table of names and values, in which `chosen` is lit. A `height` of 0 or less is measured back
/// from the bottom of the window. Only the rows in view cost anything.
TreeClick draw_tree(std::span<const viewer::TreeRow> rows, const viewer::FieldRef* chosen, float height);

}  // namespace lockstep::gui
