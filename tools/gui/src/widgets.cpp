#include <algorithm>
#include <cctype>

#include <lockstep/gui/widgets.hpp>

namespace lockstep::gui {
namespace {

constexpr ImGuiWindowFlags fixed_window =
    ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove;

/// Keeps one text from overflowing the 16-bit indices of a window's vertices. It is never null.
std::string_view drawable(std::string_view words) { return words.empty() ? "" : words.substr(0, 1000); }

}  // namespace

void begin_panel(const char* id, ImVec2 corner, ImVec2 size) {
    ImGui::SetNextWindowPos(corner);
    ImGui::SetNextWindowSize(size);
    ImGui::Begin(id, nullptr, fixed_window | ImGuiWindowFlags_NoBringToFrontOnFocus);
}

void begin_dialog(const char* id) {
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    ImGui::GetBackgroundDrawList()->AddRectFilled({0, 0}, screen, IM_COL32(0, 0, 0, 120));
    ImGui::SetNextWindowPos({screen.x / 2, screen.y / 2}, ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {24, 20});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 8);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1);
    ImGui::Begin(id, nullptr, fixed_window | ImGuiWindowFlags_AlwaysAutoResize);
    ImGui::PopStyleVar(3);
}

void text(std::string_view words, ImU32 color) {
    words = drawable(words);
    ImGui::PushStyleColor(ImGuiCol_Text, color);
    ImGui::TextUnformatted(words.data(), words.data() + words.size());
    ImGui::PopStyleColor();
}

void paragraph(std::string_view words, ImU32 color) {
    ImGui::PushTextWrapPos();
    text(words, color);
    ImGui::PopTextWrapPos();
}

void heading(std::string_view words) {
    ImGui::Separator();
    text(words, colors::accent);
}

void tooltip(std::string_view words) {
    if (!ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled)) return;
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(40 * ImGui::GetFontSize());
    text(words);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

bool button(const char* label, std::string_view hint, bool on, float width) {
    ImGui::PushStyleColor(ImGuiCol_Button, on ? colors::chosen : colors::raised);
    const bool pressed = ImGui::Button(label, {width, 0});
    ImGui::PopStyleColor();
    tooltip(hint);
    return pressed;
}

void paint_text(ImDrawList& list, ImVec2 corner, std::string_view words, ImU32 color) {
    words = drawable(words);
    list.AddText(corner, color, words.data(), words.data() + words.size());
}

float text_width(std::string_view words) {
    words = drawable(words);
    return ImGui::CalcTextSize(words.data(), words.data() + words.size()).x;
}

bool matches_search(std::string_view words, std::string_view typed) {
    const auto alike = [](unsigned char a, unsigned char b) { return std::tolower(a) == std::tolower(b); };
    return typed.empty() ||
           std::search(words.begin(), words.end(), typed.begin(), typed.end(), alike) != words.end();
}

Strip strip(const char* id, float height) {
    const float width = std::max(ImGui::GetContentRegionAvail().x, 1.0F);
    ImGui::InvisibleButton(id, {width, height});
    const ImVec2 low = ImGui::GetItemRectMin();
    return {low, ImGui::GetItemRectMax(), ImGui::IsItemHovered(),
            ImGui::IsItemActive() || ImGui::IsItemDeactivated(),
            std::clamp((ImGui::GetIO().MousePos.x - low.x) / width, 0.0F, 1.0F)};
}

}  // namespace lockstep::gui
