#include <lockstep/gui/tree.hpp>
#include <lockstep/gui/widgets.hpp>

namespace lockstep::gui {
namespace {

using Fold = viewer::TreeRow::Fold;

constexpr float indent_pixels = 12;

void paint_fold_arrow(ImDrawList& list, ImVec2 at, bool open) {
    if (open)
        return list.AddTriangleFilled({at.x, at.y + 5}, {at.x + 8, at.y + 5}, {at.x + 4, at.y + 11},
                                      colors::faint);
    list.AddTriangleFilled({at.x + 1, at.y + 4}, {at.x + 7, at.y + 8}, {at.x + 1, at.y + 12}, colors::faint);
}

ImU32 value_color(const viewer::TreeRow& row, bool chosen) {
    if (row.differs) return colors::notable;
    if (chosen) return colors::text;
    if (row.link) return colors::good;
    if (row.fold != Fold::leaf) return colors::faint;
    return row.is_number ? colors::accent : colors::text;
}

void draw_tree_row(const viewer::TreeRow& row, bool chosen, TreeClick& click) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    ImGui::TableNextColumn();
    if (row.fold == Fold::heading) {
        ImGui::TableSetBgColor(ImGuiTableBgTarget_RowBg0, colors::raised);
        return text(row.label, colors::text);
    }
    ImVec2 corner = ImGui::GetCursorScreenPos();
    const float right = corner.x + ImGui::GetContentRegionAvail().x;
    const bool clicked = ImGui::Selectable("##row", chosen, ImGuiSelectableFlags_SpanAllColumns);
    const bool twice = ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
    const std::string value = row.other_text ? row.text + " | " + *row.other_text : row.text;
    tooltip((row.top_path.empty() ? row.label : row.top_path) + (value.empty() ? "" : " = " + value));
    corner.x += static_cast<float>(row.depth) * indent_pixels;
    if (row.fold != Fold::leaf) paint_fold_arrow(list, corner, row.fold == Fold::open);
    corner.x += indent_pixels;
    // Paths that share their start differ at their end.
    paint_fitted(list, corner, right - corner.x, row.label,
                 row.differs && !row.other_text ? colors::notable : colors::text, true);
    ImGui::TableNextColumn();
    const ImVec2 value_corner = ImGui::GetCursorScreenPos();
    if (row.fold != Fold::open || row.link)
        paint_fitted(list, value_corner, ImGui::GetContentRegionAvail().x, value, value_color(row, chosen));

    if (twice && row.fold == Fold::leaf) click = {&row, TreeClick::On::row_twice};
    if (!clicked) return;
    const bool on_value = ImGui::GetIO().MousePos.x >= value_corner.x;
    click = {&row, row.link && on_value     ? TreeClick::On::link
                   : row.fold != Fold::leaf ? TreeClick::On::fold
                                            : TreeClick::On::row};
}

}  // namespace

TreeClick draw_tree(std::span<const viewer::TreeRow> rows, const viewer::FieldRef* chosen, float height) {
    TreeClick click;
    if (!ImGui::BeginTable("tree", 2, ImGuiTableFlags_ScrollY | ImGuiTableFlags_Resizable, {0, height}))
        return click;
    ImGui::TableSetupColumn("field", ImGuiTableColumnFlags_WidthStretch, 11);
    ImGui::TableSetupColumn("value", ImGuiTableColumnFlags_WidthStretch, 9);
    visible_rows(rows.size(), [&](int index) {
        const viewer::TreeRow& row = rows[index];
        ImGui::TableNextRow();
        ImGui::PushID(index);
        draw_tree_row(row, chosen != nullptr && row.field == *chosen, click);
        ImGui::PopID();
    });
    ImGui::EndTable();
    return click;
}

}  // namespace lockstep::gui
