#include "views/text_box.hpp"

#include <lockstep/gui/widgets.hpp>

namespace lockstep::editor {
namespace {

int grow_box_text(ImGuiInputTextCallbackData* data) {
    std::string& text = *static_cast<std::string*>(data->UserData);
    text.resize(static_cast<std::size_t>(data->BufTextLen));
    data->Buf = text.data();
    return 0;
}

}  // namespace

bool line_box(const char* id, const char* hint, std::string& text) {
    ImGui::SetNextItemWidth(-1);
    ImGui::InputTextWithHint(id, hint, text.data(), text.capacity() + 1, ImGuiInputTextFlags_CallbackResize,
                             grow_box_text, &text);
    return (ImGui::IsItemActive() || ImGui::IsItemDeactivated()) &&
           ImGui::IsKeyPressed(ImGui::GetKeyIndex(ImGuiKey_Enter), false);
}

void page_box(const char* id, std::string& text, ImVec2 size) {
    ImGui::InputTextMultiline(id, text.data(), text.capacity() + 1, size, ImGuiInputTextFlags_CallbackResize,
                              grow_box_text, &text);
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
