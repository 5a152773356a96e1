#include <algorithm>

#include <lockstep/gui/tree.hpp>

#include "errands.hpp"
#include "panels/panels.hpp"
#include "wording.hpp"

namespace lockstep::viewer {
namespace {

void read_fields(Session& session) {
    Playback& playback = session.playback;
    Inspection& inspection = session.inspection;
    if (inspection.of == session.selected || playback.seek_progress()) return;
    inspection.of = session.selected;
    const std::span<const Difference> differences =
        playback.has_second() ? playback.differing_fields() : std::span<const Difference>();
    const Snapshot* state = playback.snapshot();
    inspection.has_fields = state != nullptr;
    if (state == nullptr) return;
    inspection.tree.read({*state, playback.scene(),
                          session.selected ? std::optional(session.selected) : std::nullopt, differences,
                          &playback.constants(), inspection.filter});
}

void entity_heading(Session& session) {
    ImGui::AlignTextToFramePadding();
    gui::text(entity_text(session, session.selected), gui::colors::accent);
    const bool followed =
        session.cameras.mode == Cameras::Mode::entity && session.cameras.entity == session.selected;
    ImGui::SameLine(ImGui::GetWindowWidth() - 110);
    if (gui::button("Follow", "Keep the camera on it (F)", followed)) session.follow_selected();
    ImGui::SameLine(0, 3);
    if (gui::button("\u00D7##deselect", "Back to the whole state (Esc)")) session.selected = {};
}

void act_on(Session& session, const gui::TreeClick& click) {
    using On = gui::TreeClick::On;
    Inspection& inspection = session.inspection;
    const TreeRow& row = *click.row;
    if (!row.field.path.empty()) {
        inspection.chosen = row.field;
        inspection.chosen_is_number = row.is_number;
    }
    if (click.on == On::link) session.selected = row.link;
    if (click.on == On::row_twice && row.is_number) session.toggle_plot();
    if (click.on != On::fold) return;
    inspection.tree.toggle(row);
    inspection.of.reset();
}

void field_buttons(Session& session) {
    const Inspection& inspection = session.inspection;
    if (!inspection.chosen)
        return gui::text("Click a field to plot it or to find its changes.", gui::colors::faint);
    const bool plotted =
        std::ranges::any_of(session.plots, [&](const Plot& plot) { return plot.field == inspection.chosen; });
    const auto button = [](const char* label, std::string_view hint, bool on = false) {
        const bool pressed = gui::button(label, hint, on);
        ImGui::SameLine(0, 3);
        return pressed;
    };
    if (button("Plot", "Plot it on the timeline (double click)", plotted)) session.toggle_plot();
    if (button("< Change", "Go to its previous change (,)")) session.find_change(true);
    if (button("Change >", "Go to its next change (.)")) session.find_change(false);
    if (button("Why", "Which system and which line last wrote it (W)")) start_why(session);
    if (button("Find", "Search for the ticks on which it has this value")) session.search_for_chosen();
}

}  // namespace

void inspector_panel(Session& session) {
    Inspection& inspection = session.inspection;
    if (session.selected) entity_heading(session);
    const std::string filter = inspection.filter;
    gui::line_box("##filter", "Find a field", inspection.filter);
    if (inspection.filter != filter) inspection.of.reset();
    session.attempt([&] { read_fields(session); });
    if (!inspection.has_fields || inspection.tree.rows().empty())
        return gui::paragraph("There are no fields to show.", gui::colors::faint);
    const float height =
        std::max(ImGui::GetContentRegionAvail().y - ImGui::GetFrameHeightWithSpacing(), 80.0F);
    const gui::TreeClick click =
        gui::draw_tree(inspection.tree.rows(), inspection.chosen ? &*inspection.chosen : nullptr, height);
    session.attempt([&] {
        if (click.row != nullptr) act_on(session, click);
        field_buttons(session);
    });
}

}  // namespace lockstep::viewer
