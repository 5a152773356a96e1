#pragma once

#include <string>

#include <imgui.h>

namespace lockstep::editor {

/// A line of text of any length, as wide as the window. Returns whether Enter was pressed in it.
bool line_box(const char* id, const char* hint, std::string& text);
/// A row of a list that shows any text. Returns whether it was clicked.
bool list_row(int id, const std::string& text, bool chosen, ImU32 color);

}  // namespace lockstep::editor
