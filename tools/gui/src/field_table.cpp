#include <map>

#include <lockstep/gui/inspector.hpp>
#include <lockstep/gui/widgets.hpp>

namespace lockstep::gui {
namespace {

/// Returns whether it was clicked.
bool draw_field(const viewer::FieldRow& row, std::string_view other, bool chosen) {
    const bool differs = other != row.text;
    const std::string value = differs ? row.text + " | " + std::string(other) : row.text;
    ImGui::TableNextColumn();
    const bool clicked = ImGui::Selectable("##row", chosen, ImGuiSelectableFlags_SpanAllColumns);
    tooltip(row.path + " = " + value);
    ImGui::SameLine(0, 0);
    const std::string_view path = row.path;
    const std::size_t group = path.find('.') + 1;
    text(path.substr(0, group), colors::faint);
    ImGui::SameLine(0, 0);
    text(path.substr(group));
    ImGui::TableNextColumn();
    text(value, differs ? colors::notable : (row.number && !chosen ? colors::accent : colors::text));
    return clicked;
}

}  // namespace

const viewer::FieldRow* FieldTable::draw(const viewer::FieldRows& fields, const FieldTableOptions& options) {
    ImGui::SetNextItemWidth(-1);
    ImGui::InputTextWithHint("##filter", "Find a field", filter_.data(), filter_.size());
    std::vector<const viewer::FieldRow*> shown;
    for (const viewer::FieldRow& row : fields.rows) {
        if (matches_search(row.path, filter_.data())) shown.push_back(&row);
    }
    std::map<std::string_view, std::string_view> others;
    if (options.other) {
        for (const viewer::FieldRow& row : options.other->rows) others.emplace(row.path, row.text);
    }
    const auto other_text = [&](const viewer::FieldRow& row) -> std::string_view {
        if (!options.other) return row.text;
        const auto found = others.find(row.path);
        return found == others.end() ? "absent" : found->second;
    };

    const viewer::FieldRow* clicked = nullptr;
    if (!ImGui::BeginTable(options.other ? "compared" : "fields", 2,
                           ImGuiTableFlags_ScrollY | ImGuiTableFlags_Resizable, {0, options.height}))
        return clicked;
    ImGui::TableSetupColumn("field", ImGuiTableColumnFlags_WidthStretch, 3);
    ImGui::TableSetupColumn("value", ImGuiTableColumnFlags_WidthStretch, options.other ? 3.5F : 2);
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(shown.size()));
    while (clipper.Step()) {
        for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index) {
            const viewer::FieldRow& row = *shown[index];
            ImGui::TableNextRow();
            ImGui::PushID(index);
            if (draw_field(row, other_text(row), row.path == options.chosen)) clicked = &row;
            ImGui::PopID();
        }
    }
    if (fields.more) {
        ImGui::TableNextColumn();
        text("The rest are left out.", colors::faint);
    }
    ImGui::EndTable();
    return clicked;
}

}  // namespace lockstep::gui
