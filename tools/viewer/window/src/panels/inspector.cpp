#include <algorithm>

#include "panels/panels.hpp"
#include "wording.hpp"

namespace lockstep::viewer {
namespace {

constexpr float plot_pixels = 104;
constexpr std::size_t most_rows = 2000;

std::optional<Entity> inspected(const Session& session) {
    return session.selected ? std::optional(session.selected) : std::nullopt;
}

void read_fields(Session& session) {
    Playback& playback = session.playback;
    Inspection& inspection = session.inspection;
    if (inspection.of == session.selected || playback.seek_progress()) return;
    const auto read = [&](Side side) -> std::optional<FieldRows> {
        const Snapshot* snapshot = playback.snapshot(side);
        return snapshot
                   ? std::optional(inspect(*snapshot, inspected(session), most_rows, &playback.scene(side)))
                   : std::nullopt;
    };
    inspection.of = session.selected;
    inspection.first = read(Side::first);
    if (playback.has_second()) inspection.second = read(Side::second);
}

void inspector_heading(Session& session) {
    ImGui::Separator();
    ImGui::AlignTextToFramePadding();
    gui::text(session.selected ? entity_text(session, session.selected) : "Match state", gui::colors::accent);
    if (!session.selected) {
        if (session.shows_picture()) return;
        ImGui::SameLine();
        gui::text("or click an entity", gui::colors::faint);
        return;
    }
    const bool followed =
        session.cameras.mode == Cameras::Mode::entity && session.cameras.entity == session.selected;
    ImGui::SameLine(ImGui::GetWindowWidth() - 110);
    if (gui::button("Follow", "Keep the camera on it (F)", followed)) session.follow_selected();
    ImGui::SameLine(0, 3);
    if (gui::button("\u00D7##deselect", "Deselect (Esc)")) session.selected = {};
}

void plot_section(Session& session, const Plot& plot) {
    const PlotRequest& request = plot.request;
    ImGui::AlignTextToFramePadding();
    if (plot.failure.empty()) {
        gui::text(request.entity ? request.path + " of #" + std::to_string(request.entity->index)
                                 : request.path);
    } else {
        gui::text(plot.failure, gui::colors::bad);
    }
    ImGui::SameLine(ImGui::GetWindowWidth() - 41);
    const bool close = gui::button("\u00D7##plot", "Close the plot");
    if (const auto tick = gui::draw_plot(plot, session.playback.tick(), plot_pixels))
        session.playback.seek(*tick);
    if (close) session.playback.clear_plot();
}

}  // namespace

void inspector_panel(Session& session) {
    Playback& playback = session.playback;
    Inspection& inspection = session.inspection;
    inspector_heading(session);
    read_fields(session);
    if (!inspection.first) {
        gui::paragraph("There are no fields to show.", gui::colors::faint);
        return;
    }
    const Plot* plot = playback.plot();
    const float below = ImGui::GetFrameHeightWithSpacing() + (plot ? plot_pixels + 6 : 0);
    gui::FieldTableOptions options{
        .other = inspection.second ? &*inspection.second : nullptr,
        .height =
            std::max(ImGui::GetContentRegionAvail().y - ImGui::GetFrameHeightWithSpacing() - below, 80.0F)};
    if (plot && plot->request.entity == inspected(session)) options.chosen = plot->request.path;
    const FieldRow* clicked = inspection.table.draw(*inspection.first, options);
    if (plot) {
        plot_section(session, *plot);
    } else {
        gui::text("Click a number to plot it.", gui::colors::faint);
    }
    if (clicked && clicked->number)
        playback.start_plot({inspected(session), clicked->path, playback.first_tick(), playback.last_tick()});
}

}  // namespace lockstep::viewer
