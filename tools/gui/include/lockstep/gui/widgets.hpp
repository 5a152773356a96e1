#pragma once

#include <string>
#include <string_view>

#include <imgui.h>

#include <lockstep/viewer/state_tree.hpp>

/// Text goes in as `std::string_view`, and is never a format string or an id. A `const char*` is the
/// program's own.
namespace lockstep::gui {

namespace colors {
inline constexpr ImU32 text = IM_COL32(226, 230, 238, 255);
inline constexpr ImU32 faint = IM_COL32(140, 150, 168, 255);
inline constexpr ImU32 panel = IM_COL32(25, 29, 38, 255);
inline constexpr ImU32 well = IM_COL32(14, 17, 23, 255);
inline constexpr ImU32 raised = IM_COL32(44, 51, 66, 255);
inline constexpr ImU32 chosen = IM_COL32(38, 98, 168, 255);
inline constexpr ImU32 accent = IM_COL32(102, 178, 255, 255);
inline constexpr ImU32 good = IM_COL32(110, 214, 140, 255);
inline constexpr ImU32 notable = IM_COL32(255, 204, 64, 255);
inline constexpr ImU32 bad = IM_COL32(255, 98, 98, 255);
}  // namespace colors

/// Begins a window that has no decoration and stays put. End it with `ImGui::End`.
void begin_panel(const char* id, ImVec2 corner, ImVec2 size);
/// Begins a window that fits its content, in the middle of the screen. End it with `ImGui::End`.
void begin_dialog(const char* id);

void text(std::string_view words, ImU32 color = colors::text);
/// Text that wraps at the edge of the window.
void paragraph(std::string_view words, ImU32 color = colors::text);
/// A rule, and a title under it.
void heading(std::string_view words);
/// Shows `words` while the pointer is over the last widget.
void tooltip(std::string_view words);
/// A button with a tooltip, which is lit while `on`.
bool button(const char* label, std::string_view hint, bool on = false, float width = 0);
/// Text that takes no part in the layout.
void paint_text(ImDrawList& list, ImVec2 corner, std::string_view words, ImU32 color);
/// The pixels that `words` would span.
float text_width(std::string_view words);
/// Paints `words` within `width`. If they are wider, dots stand for their start or else their end.
void paint_fitted(ImDrawList& list, ImVec2 corner, float width, std::string_view words, ImU32 color,
                  bool keep_end = false);
using viewer::matches_search;

/// A line of text of any length. Returns whether Enter was pressed in it. A negative `width` is measured back
/// from the window's edge.
bool line_box(const char* id, const char* hint, std::string& text, float width = -1);
/// Whether a text box has the keyboard.
bool typing();
/// A row of a list that shows any text. Returns whether it was clicked.
bool list_row(int id, const std::string& text, bool chosen, ImU32 color);

/// The draggable edge of a panel, which lies to its right or below it if `sign` is -1. It changes `pixels`,
/// the panel's size, within `limits`, and needs no window.
struct Edge {
    ImVec2 start;
    float length = 0;
    bool upright = true;
    float sign = 1;
};
void splitter(const char* id, const Edge& edge, float& pixels, ImVec2 limits);

/// A strip that spans the window's width, to be painted by hand and dragged along.
struct Strip {
    ImVec2 low;
    ImVec2 high;
    bool hovered = false;
    bool held = false;
    /// Where the pointer is along it, from 0 to 1.
    double pointer = 0;

    /// The pixel column of a share of its length.
    float x(double share) const { return low.x + static_cast<float>(share) * (high.x - low.x); }
};

/// With no `width`, it spans the rest of the window.
Strip strip(const char* id, float height, float width = 0);

/// Calls `draw` with the index of each of `count` rows that is in view.
template <class Draw>
void visible_rows(std::size_t count, const Draw& draw) {
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(count));
    while (clipper.Step()) {
        for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index) draw(index);
    }
}

}  // namespace lockstep::gui
