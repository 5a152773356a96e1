#include "form.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <imgui.h>
#include <imgui_stdlib.h>

#include <lockstep/sim/base/number_in.hpp>
#include <lockstep/sim/math/text.hpp>

namespace lockstep::editor {
namespace {

constexpr float form_gap = 3;
constexpr float form_button_width = 22;

void paint_clipped(ImDrawList& list, ImVec2 corner, float width, std::string_view words, ImU32 color) {
    list.PushClipRect(corner, {corner.x + width, corner.y + ImGui::GetFrameHeight()}, true);
    gui::paint_text(list, corner, words, color);
    list.PopClipRect();
}

std::string_view or_none(std::string_view words) { return words.empty() ? "(none)" : words; }

}  // namespace

void Form::begin() {
    shown_problems_.clear();
    if (ImGui::GetFrameCount() > draft_frame_ + 1) draft_id_ = 0;
}

void Form::label(std::string_view words, ImU32 color, std::string_view hint) {
    // A narrow panel leaves more of its width to the inputs.
    const float column = std::min(ImGui::GetWindowWidth() * 0.7F - 102, 170.0F);
    const float width = std::max(column - ImGui::GetCursorPosX(), 20.0F);
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    ImGui::Dummy({width, ImGui::GetFrameHeight()});
    if (ImGui::IsItemHovered() && (!hint.empty() || gui::text_width(words) > width))
        gui::tooltip(std::string(words) + (hint.empty() ? "" : "\n") + std::string(hint));
    paint_clipped(*ImGui::GetWindowDrawList(), {corner.x, corner.y + ImGui::GetStyle().FramePadding.y}, width,
                  words, color);
    ImGui::SameLine(0, form_gap);
    ImGui::SetNextItemWidth(-form_button_width - form_gap);
}

bool Form::row_button(const char* label, std::string_view hint) {
    ImGui::SameLine(ImGui::GetWindowContentRegionMax().x - form_button_width);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ImGui::GetStyle().FramePadding.y});
    const bool pressed = gui::button(label, hint, false, form_button_width);
    ImGui::PopStyleVar();
    return pressed;
}

std::optional<double> Form::number(const char* id, double value, const NumberRange& range) {
    const double before = value;
    const bool setting = std::exchange(ImGui::GetIO().ConfigDragClickToInputText, true);
    const bool changed = ImGui::DragScalar(id, ImGuiDataType_Double, &value, range.speed, &range.least,
                                           &range.most, range.whole ? "%.0f" : "%.9g");
    ImGui::GetIO().ConfigDragClickToInputText = setting;
    // The top bit keeps these apart from gestures that count up from 1.
    if (ImGui::IsItemActivated())
        gesture_ = std::uint64_t{1} << 63 | static_cast<std::uint64_t>(ImGui::GetFrameCount());
    if (!changed || !std::isfinite(value)) return std::nullopt;
    value = std::max(range.least, std::min(range.whole ? std::round(value) : value, range.most));
    return value != before ? std::optional(value) : std::nullopt;
}

std::optional<Fixed> Form::decimal(const char* id, Fixed value, const NumberRange& range) {
    const auto given = number(id, number_in(Datum::number(value)), range);
    return given ? std::optional(Fixed::from_float(*given)) : std::nullopt;
}

std::optional<Vec2> Form::point(const char* id, Vec2 value) {
    const float width = shared_width(2);
    ImGui::PushID(id);
    ImGui::SetNextItemWidth(width);
    const auto x = decimal("##x", value.x);
    ImGui::SameLine(0, form_gap);
    ImGui::SetNextItemWidth(width);
    const auto y = decimal("##y", value.y);
    ImGui::PopID();
    if (!x && !y) return std::nullopt;
    return Vec2{x.value_or(value.x), y.value_or(value.y)};
}

std::optional<std::string> Form::text(const char* id, const std::string& value, const Offers& offers) {
    const ImGuiID own = ImGui::GetID(id);
    if (offers) ImGui::SetNextItemWidth(ImGui::CalcItemWidth() - ImGui::GetFrameHeight());
    std::string words = draft_id_ == own ? draft_ : value;
    if (ImGui::InputText(id, &words, ImGuiInputTextFlags_AutoSelectAll)) {
        draft_id_ = own;
        draft_ = words;
    }
    std::optional<std::string> given;
    if (draft_id_ == own) {
        draft_frame_ = ImGui::GetFrameCount();
        if (!ImGui::IsItemActive()) {
            draft_id_ = 0;
            given = words;
        }
    }
    if (offers) {
        ImGui::SameLine(0, 0);
        ImGui::PushID(id);
        if (ImGui::BeginCombo(
                "##offers", "",
                ImGuiComboFlags_NoPreview | ImGuiComboFlags_PopupAlignLeft | ImGuiComboFlags_HeightLarge)) {
            if (auto chosen = list(offers(), value)) given = std::move(chosen);
            ImGui::EndCombo();
        }
        ImGui::PopID();
    }
    return given != value ? given : std::nullopt;
}

std::optional<std::string> Form::choice(const char* id, std::string_view value, const Offers& offers) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 padding = ImGui::GetStyle().FramePadding;
    const float width = ImGui::CalcItemWidth() - ImGui::GetFrameHeight() - padding.x;
    std::optional<std::string> chosen;
    if (ImGui::BeginCombo(id, "", ImGuiComboFlags_HeightLarge)) {
        chosen = list(offers(), value);
        ImGui::EndCombo();
    }
    paint_clipped(*ImGui::GetWindowDrawList(), {corner.x + padding.x, corner.y + padding.y}, width,
                  or_none(value), ImGui::GetColorU32(value.empty() ? ImGuiCol_TextDisabled : ImGuiCol_Text));
    return chosen != value ? chosen : std::nullopt;
}

std::optional<std::string> Form::list(const std::vector<std::string>& offers, std::string_view current) {
    std::optional<std::string> chosen;
    ImGui::PushStyleColor(ImGuiCol_Text, gui::colors::text);
    if (offers.empty()) gui::text("Nothing to choose from", gui::colors::faint);
    for (const std::string& offer : offers) {
        push_name(offer);
        const float left = ImGui::GetCursorPosX();
        if (ImGui::Selectable("##offer", offer == current)) chosen = offer;
        ImGui::SameLine(left);
        gui::text(or_none(offer));
        ImGui::PopID();
    }
    ImGui::PopStyleColor();
    return chosen;
}

void Form::problems(const PanelContext& context, const Path& path) {
    for (std::size_t index = 0; index < context.problems.size(); ++index) {
        const Problem& problem = context.problems[index];
        if (starts_with(problem.path, path) && shown_problems_.insert(index).second)
            gui::paragraph(problem.message, gui::colors::bad);
    }
}

float shared_width(std::size_t count) {
    const auto parts = static_cast<float>(count);
    return std::max((ImGui::CalcItemWidth() - form_gap * (parts - 1)) / parts, 1.0F);
}

void push_name(std::string_view name) {
    // Dear ImGui would forget all that comes before a "###".
    ImGui::PushID(static_cast<int>(std::hash<std::string_view>{}(name)));
}

double number_in(const Datum& datum) { return loading::number_in<double>(datum.text).value_or(0); }

bool has_problem(const PanelContext& context, const Path& path) {
    return std::ranges::any_of(context.problems,
                               [&](const Problem& problem) { return starts_with(problem.path, path); });
}

}  // namespace lockstep::editor
