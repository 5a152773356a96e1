#include <algorithm>

#include <imgui_stdlib.h>

#include <lockstep/gui/versions.hpp>
#include <lockstep/gui/widgets.hpp>
#include <lockstep/sim/base/utf8.hpp>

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

void paint_fitted(ImDrawList& list, ImVec2 corner, float width, std::string_view words, ImU32 color,
                  bool keep_end) {
    constexpr std::size_t most_bytes = 400;
    if (words.size() <= most_bytes && text_width(words) <= width)
        return paint_text(list, corner, words, color);
    const auto part = [&](std::size_t length) {
        std::size_t cut = keep_end ? words.size() - length : length;
        while (cut > 0 && cut < words.size() && detail::continues_character(words[cut]))
            keep_end ? ++cut : --cut;
        return keep_end ? ".." + std::string(words.substr(cut)) : std::string(words.substr(0, cut)) + "..";
    };
    std::size_t fits = 0;
    for (std::size_t too_long = std::min(words.size(), most_bytes); fits + 1 < too_long;) {
        const std::size_t middle = (fits + too_long) / 2;
        (text_width(part(middle)) <= width ? fits : too_long) = middle;
    }
    paint_text(list, corner, part(fits), color);
}

bool line_box(const char* id, const char* hint, std::string& text, float width) {
    ImGui::SetNextItemWidth(width);
    ImGui::InputTextWithHint(id, hint, &text);
    return (ImGui::IsItemActive() || ImGui::IsItemDeactivated()) && is_key_pressed(ImGuiKey_Enter);
}

// `WantTextInput` alone lags by a frame, which would swallow a quick shortcut.
bool typing() { return ImGui::GetIO().WantTextInput && ImGui::IsAnyItemActive(); }

bool list_row(int id, const std::string& text, bool chosen, ImU32 color) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float width = ImGui::GetContentRegionAvail().x;
    ImGui::PushID(id);
    const bool clicked = ImGui::Selectable("##row", chosen);
    ImGui::PopID();
    if (ImGui::IsItemVisible())
        paint_fitted(*ImGui::GetWindowDrawList(), corner, width, text.substr(0, text.find('\n')), color);
    return clicked;
}

void splitter(const char* id, const Edge& edge, float& pixels, ImVec2 limits) {
    constexpr float reach = 3;
    const ImVec2 corner = edge.upright ? ImVec2(edge.start.x - reach, edge.start.y)
                                       : ImVec2(edge.start.x, edge.start.y - reach);
    const ImVec2 size = edge.upright ? ImVec2(2 * reach, edge.length) : ImVec2(edge.length, 2 * reach);
    ImGui::SetNextWindowPos(corner);
    ImGui::SetNextWindowSize(size);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowMinSize, {1, 1});
    ImGui::Begin(id, nullptr,
                 fixed_window | ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoBackground |
                     ImGuiWindowFlags_NoFocusOnAppearing);
    ImGui::PopStyleVar(2);
    ImGui::InvisibleButton("edge", {std::max(size.x, 1.0F), std::max(size.y, 1.0F)});
    const ImVec2 pointer = ImGui::GetIO().MousePos;
    if (ImGui::IsItemActive() || ImGui::IsItemDeactivated())
        pixels += edge.sign * (edge.upright ? pointer.x - edge.start.x : pointer.y - edge.start.y);
    pixels = std::clamp(pixels, limits.x, std::max(limits.x, limits.y));
    const bool lit = ImGui::IsItemHovered() || ImGui::IsItemActive();
    const ImVec2 end = edge.upright ? ImVec2(edge.start.x, edge.start.y + edge.length)
                                    : ImVec2(edge.start.x + edge.length, edge.start.y);
    ImGui::GetWindowDrawList()->AddLine(edge.start, end, lit ? colors::accent : colors::raised, lit ? 3 : 1);
    ImGui::End();
}

Strip strip(const char* id, float height, float width) {
    width = std::max(width != 0 ? width : ImGui::GetContentRegionAvail().x, 1.0F);
    ImGui::InvisibleButton(id, {width, std::max(height, 1.0F)});
    const ImVec2 low = ImGui::GetItemRectMin();
    return {low, ImGui::GetItemRectMax(), ImGui::IsItemHovered(),
            ImGui::IsItemActive() || ImGui::IsItemDeactivated(),
            std::clamp((ImGui::GetIO().MousePos.x - low.x) / width, 0.0F, 1.0F)};
}

}  // namespace lockstep::gui
