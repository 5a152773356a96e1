#include "theme.hpp"

#include <filesystem>
#include <fstream>

#include <lockstep/gui/widgets.hpp>

namespace lockstep::gui {
namespace {

/// Takes a font of the system's if there is one, and otherwise leaves Dear ImGui its own.
void load_font() {
    static constexpr ImWchar latin_greek_cyrillic[] = {0x20, 0x17F, 0x370, 0x4FF, 0};
    for (const char* path :
         {"/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf", "/usr/share/fonts/TTF/DejaVuSans.ttf",
          "/usr/share/fonts/dejavu-sans-fonts/DejaVuSans.ttf", "C:/Windows/Fonts/segoeui.ttf"}) {
        if (!std::ifstream(path)) continue;
        ImGui::GetIO().Fonts->AddFontFromFileTTF(path, 15, nullptr, latin_greek_cyrillic);
        return;
    }
}

}  // namespace

void apply_theme() {
    load_font();
    ImGuiStyle& style = ImGui::GetStyle();
    style.WindowPadding = {12, 10};
    style.FramePadding = {9, 5};
    style.ItemSpacing = {6, 6};
    style.WindowBorderSize = 0;
    style.FrameRounding = style.GrabRounding = style.PopupRounding = 4;
    style.ScrollbarSize = 10;
    const auto paint = [&](std::initializer_list<ImGuiCol> parts, ImU32 color) {
        for (const ImGuiCol part : parts) style.Colors[part] = ImGui::ColorConvertU32ToFloat4(color);
    };
    paint({ImGuiCol_Text}, colors::text);
    paint({ImGuiCol_TextDisabled}, colors::faint);
    paint({ImGuiCol_WindowBg, ImGuiCol_PopupBg, ImGuiCol_ScrollbarBg}, colors::panel);
    paint({ImGuiCol_FrameBg, ImGuiCol_MenuBarBg}, colors::well);
    paint({ImGuiCol_Button, ImGuiCol_Separator, ImGuiCol_Border, ImGuiCol_ScrollbarGrab}, colors::raised);
    paint({ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered}, IM_COL32(62, 72, 92, 255));
    paint({ImGuiCol_ButtonActive, ImGuiCol_Header, ImGuiCol_HeaderActive}, colors::chosen);
}

}  // namespace lockstep::gui
