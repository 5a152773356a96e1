#include "keys.hpp"
#include "panels/panels.hpp"

namespace lockstep::viewer {

void help_panel(Session& session) {
    std::vector<std::pair<const char*, const char*>> lines;
    for (const Shortcut& shortcut : shortcuts()) lines.emplace_back(shortcut.name, shortcut.help);
    lines.insert(lines.end(), {{"1 to 9", "Watch a player"},
                               {"Drag", "Move the camera"},
                               {"Wheel", "Zoom"},
                               {"Click", "Inspect an entity"}});
    const std::size_t rows = (lines.size() + 1) / 2;

    gui::begin_dialog("help");
    if (ImGui::BeginTable("keys", 4, ImGuiTableFlags_SizingFixedFit)) {
        for (const float width : {64.0F, 290.0F, 64.0F, 290.0F}) ImGui::TableSetupColumn(nullptr, 0, width);
        for (std::size_t row = 0; row < rows; ++row) {
            ImGui::TableNextRow(0, 23);
            for (std::size_t index = row; index < lines.size(); index += rows) {
                ImGui::TableNextColumn();
                gui::text(lines[index].first, gui::colors::accent);
                ImGui::TableNextColumn();
                gui::text(lines[index].second);
            }
        }
        ImGui::EndTable();
    }
    ImGui::Separator();
    gui::text("On the timeline:", gui::colors::faint);
    for (const auto& [name, color] : {std::pair{"marker", gui::colors::good},
                                      {"hash mismatch", gui::colors::bad},
                                      {"first difference", gui::colors::notable},
                                      {"first edit", gui::colors::accent}}) {
        ImGui::SameLine(0, 14);
        gui::text(name, color);
    }
    if (gui::button("Close", "Esc")) session.show_help = false;
    ImGui::End();
}

}  // namespace lockstep::viewer
