#include "views/text_box.hpp"

#include <imgui.h>
#include <imgui_stdlib.h>

#include <lockstep/gui/versions.hpp>
#include <lockstep/gui/widgets.hpp>

namespace lockstep::editor {

bool line_box(const char* id, const char* hint, std::string& text) {
    ImGui::SetNextItemWidth(-1);
    ImGui::InputTextWithHint(id, hint, &text);
    return (ImGui::IsItemActive() || ImGui::IsItemDeactivated()) && gui::is_key_pressed(ImGuiKey_Enter);
}

bool list_row(int id, const std::string& text, bool chosen, ImU32 color) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    ImGui::PushID(id);
    const bool clicked = ImGui::Selectable("##row", chosen);
    ImGui::PopID();
    if (ImGui::IsItemVisible())
        gui::paint_text(*ImGui::GetWindowDrawList(), corner, text.substr(0, text.find('\n')), color);
    return clicked;
}

}  // namespace lockstep::editor
