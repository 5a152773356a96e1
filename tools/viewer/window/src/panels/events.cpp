#include <algorithm>

#include <fmt/format.h>

#include <lockstep/gui/widgets.hpp>
#include <lockstep/replay/state/text.hpp>

#include "panels/panels.hpp"

namespace lockstep::viewer {
namespace {

std::string event_detail(const Lane::Entry& entry) {
    return entry.entity ? fmt::format("{} {}", entry.detail, to_text(entry.entity)) : entry.detail;
}

/// Each lane is in order of time already, so it is merged in.
void gather_events(Session& session) {
    EventList& list = session.event_list;
    const Timeline& timeline = session.playback.timeline();
    const std::tuple wanted{timeline.lanes_revision, list.filter,
                            list.only_selected ? session.selected : Entity()};
    if (std::exchange(list.made_for, wanted) == wanted) return;
    list.rows.clear();
    const Entity only = std::get<Entity>(wanted);
    for (const auto& [name, lane] : timeline.lanes) {
        const auto merged = static_cast<std::ptrdiff_t>(list.rows.size());
        const bool named = matches_search(name, list.filter);
        for (const Lane::Entry& entry : lane.entries) {
            if ((!only || entry.entity == only) && (named || matches_search(entry.detail, list.filter)))
                list.rows.push_back({entry.tick, &name, &entry});
        }
        std::ranges::inplace_merge(list.rows, list.rows.begin() + merged, {}, &EventList::Row::tick);
    }
}

void event_row(Session& session, int index, const EventList::Row& row) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float width = ImGui::GetContentRegionAvail().x;
    if (gui::list_row(index, std::to_string(row.tick), row.tick == session.playback.tick(),
                      gui::colors::faint)) {
        session.go_to(row.tick);
        session.event_list.followed = row.tick;
        if (row.entry->entity) session.selected = row.entry->entity;
    }
    const bool is_command = *row.name == "command" || row.name->starts_with("command ");
    const std::string detail = event_detail(*row.entry);
    gui::tooltip(*row.name + ' ' + detail);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    gui::paint_fitted(list, {corner.x + 56, corner.y}, is_command ? width - 56 : 130,
                      is_command ? detail : *row.name, gui::colors::text);
    if (!is_command)
        gui::paint_fitted(list, {corner.x + 192, corner.y}, width - 192, detail, gui::colors::faint);
}

}  // namespace

void events_panel(Session& session) {
    EventList& list = session.event_list;
    gui::line_box("##filter", "Find an event or a command", list.filter, -84);
    ImGui::SameLine();
    if (gui::button("Selected", "Only those of the selected entity", list.only_selected))
        list.only_selected = !list.only_selected;
    gather_events(session);
    for (const auto& [name, lane] : session.playback.timeline().lanes) {
        if (lane.entries.size() == Lane::most_entries && matches_search(name, list.filter))
            gui::paragraph(
                fmt::format("{} is listed up to tick {}; query lists all.", name, lane.entries.back().tick),
                gui::colors::faint);
    }
    if (list.rows.empty())
        return gui::text(session.playback.busy() ? "None so far." : "There are none.", gui::colors::faint);
    ImGui::BeginChild("events");
    const Tick now = session.playback.target();
    if (std::exchange(list.followed, now) != now) {
        const auto next =
            std::ranges::lower_bound(list.rows, now, {}, &EventList::Row::tick) - list.rows.begin();
        ImGui::SetScrollY(static_cast<float>(next) * ImGui::GetTextLineHeightWithSpacing() -
                          ImGui::GetWindowHeight() / 2);
    }
    gui::visible_rows(list.rows.size(), [&](int index) { event_row(session, index, list.rows[index]); });
    ImGui::EndChild();
}

}  // namespace lockstep::viewer
