#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include <lockstep/gui/versions.hpp>

#include "panels/axis.hpp"
#include "panels/panels.hpp"
#include "wording.hpp"

namespace lockstep::viewer {
namespace {

constexpr float lane_pixels = 16;
constexpr float least_plot_pixels = 72;

ImU32 lane_color(Lane::Sort sort) {
    if (sort == Lane::Sort::command) return IM_COL32(200, 140, 255, 255);
    return sort == Lane::Sort::rule ? IM_COL32(255, 150, 90, 255) : IM_COL32(90, 210, 200, 255);
}

/// A strip that scrubs, zooms and pans, and has a well to paint in.
gui::Strip track_strip(Session& session, float height) {
    const gui::Strip strip = named_strip("track", height);
    gui::keep_wheel_from_window();
    session.axis.navigate(strip);
    session.axis.fit_into(whole_axis(session));
    scrub(session, strip, nearest_tick(session, session.axis.pointed(strip)));
    ImGui::GetWindowDrawList()->AddRectFilled(strip.low, strip.high, gui::colors::well);
    return strip;
}

void paint_name(const gui::Strip& strip, std::string_view name, ImU32 color, float down = 0,
                float spare = 0) {
    gui::paint_fitted(*ImGui::GetWindowDrawList(), {strip.low.x - gutter_pixels, strip.low.y + down},
                      gutter_pixels - 8 - spare, name, color, true);
}

void point_out(const Session& session, const gui::Strip& strip, const std::string& more) {
    const Tick tick = nearest_tick(session, session.axis.pointed(strip));
    gui::tooltip(fmt::format("{}  tick {}{}", clock_text(session, tick), tick, more));
}

void draw_ruler(Session& session) {
    const gui::Strip strip = track_strip(session, 20);
    const gui::TimeAxis& axis = session.axis;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(strip.low, strip.high, gui::colors::raised);
    paint_name(strip, "Ticks and markers", gui::colors::faint, 2);
    const auto step = static_cast<double>(gui::ruler_step(axis, strip, 64));
    for (auto index = static_cast<std::int64_t>(std::ceil(axis.from / step));
         static_cast<double>(index) * step <= axis.to; ++index) {
        const double tick = static_cast<double>(index) * step;
        const float x = axis.x(strip, tick);
        const std::string label = fmt::format("{:.0f}", tick);
        list.AddLine({x, strip.low.y + 10}, {x, strip.high.y}, gui::colors::faint);
        if (x + 4 + gui::text_width(label) < strip.high.x)
            gui::paint_text(list, {x + 4, strip.low.y + 2}, label, gui::colors::faint);
    }
    point_out(session, strip, paint_marks(session, axis, strip));
    paint_cursor(session, axis, strip);
}

std::string value_text(const Series& series, Tick tick) {
    const Series::Change* change = series.at(tick);
    return change != nullptr ? gui::short_number(change->number) : "...";
}

/// Returns whether it is to be closed.
bool draw_plot(Session& session, const Plot& plot, float height) {
    const gui::Strip strip = track_strip(session, height);
    const Tick pointed = nearest_tick(session, session.axis.pointed(strip));
    point_out(session, strip,
              fmt::format("\n{} = {}{}", plot.top_path, value_text(*plot.first, pointed),
                          plot.second ? " | " + value_text(*plot.second, pointed) : ""));
    std::vector<gui::Curve> curves;
    if (plot.second) curves.push_back({plot.second.get(), gui::colors::notable});
    curves.push_back({plot.first.get(), gui::colors::accent});
    gui::paint_plot(session.axis, strip, curves);
    paint_cursor(session, session.axis, strip);
    if (!plot.first->failure.empty())
        gui::paint_text(*ImGui::GetWindowDrawList(), {strip.low.x + 70, strip.low.y + 4}, plot.first->failure,
                        gui::colors::bad);

    paint_name(strip, plot.field.path, gui::colors::text, 2, 22);
    float down = 2;
    if (plot.field.entity) paint_name(strip, plot.owner, gui::colors::faint, down += 17);
    paint_name(strip, value_text(*plot.first, session.tick()), gui::colors::accent, down += 17);
    if (plot.second)
        paint_name(strip, value_text(*plot.second, session.tick()) + " (ghost)", gui::colors::notable,
                   down + 17);
    const ImVec2 next = ImGui::GetCursorScreenPos();
    ImGui::SetCursorScreenPos({strip.low.x - 30, strip.low.y + 2});
    const bool close = ImGui::SmallButton("\u00D7");
    ImGui::SetCursorScreenPos(next);
    ImGui::Dummy({0, 0});
    return close;
}

void draw_lane(Session& session, const std::string& name, const Lane& lane) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    if (ImGui::InvisibleButton("name", {gutter_pixels - 4, lane_pixels})) {
        session.event_list.filter = name;
        session.sidebar_tab = SidebarTab::events;
        session.show_sidebar = true;
    }
    const char* sort = lane.sort == Lane::Sort::command ? "A command"
                       : lane.sort == Lane::Sort::rule  ? "An event of the rules"
                                                        : "An event of the scene";
    gui::tooltip(fmt::format("{}\n{}. Click to list them.", name, sort));
    ImGui::SetCursorScreenPos(corner);
    const gui::Strip strip = track_strip(session, lane_pixels);
    if (!ImGui::IsItemVisible()) return;
    point_out(session, strip, '\n' + name);
    paint_name(strip, name, lane_color(lane.sort));
    gui::paint_ticks(session.axis, {{strip.low.x, strip.low.y + 2}, {strip.high.x, strip.high.y - 2}},
                     lane.ticks, lane_color(lane.sort));
    paint_cursor(session, session.axis, strip);
}

void draw_found(Session& session) {
    const gui::Strip strip = track_strip(session, lane_pixels);
    point_out(session, strip, '\n' + session.search.asked);
    paint_name(strip, "Search", gui::colors::notable);
    gui::paint_spans(session.axis, strip, *session.search.series, gui::colors::notable);
    paint_cursor(session, session.axis, strip);
}

/// Commands come first, and then the rarest events, which are the ones that people look for.
void draw_lanes(Session& session) {
    using Named = std::pair<const std::string, Lane>;
    std::vector<const Named*> lanes;
    for (const Named& named : session.playback.timeline().lanes) lanes.push_back(&named);
    std::ranges::stable_sort(lanes, {}, [](const Named* named) {
        return std::pair(named->second.sort != Lane::Sort::command, named->second.ticks.size());
    });
    for (const Named* named : lanes) {
        ImGui::PushID(named);
        draw_lane(session, named->first, named->second);
        ImGui::PopID();
    }
}

}  // namespace

void timeline_panel(Session& session) {
    const Tick now = session.playback.target();
    if (std::exchange(session.revealed, now) != now) session.axis.reveal(now);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {6, 2});
    draw_ruler(session);
    ImGui::BeginChild("tracks");
    const float for_lanes = (lane_pixels + 2) * static_cast<float>(std::min<std::size_t>(
                                                    session.playback.timeline().lanes.size(), 4));
    const float for_each_plot = (ImGui::GetWindowHeight() - for_lanes) /
                                    static_cast<float>(std::max<std::size_t>(session.plots.size(), 1)) -
                                4;
    if (session.search.series) draw_found(session);
    std::erase_if(session.plots, [&](const Plot& plot) {
        ImGui::PushID(plot.first.get());
        const bool close = draw_plot(session, plot, std::max(for_each_plot, least_plot_pixels));
        ImGui::PopID();
        return close;
    });
    draw_lanes(session);
    ImGui::EndChild();
    ImGui::PopStyleVar();
}

}  // namespace lockstep::viewer
