#include "panels/axis.hpp"

#include <algorithm>
#include <cmath>

namespace lockstep::viewer {

gui::TimeAxis whole_axis(const Session& session) {
    const double first = session.playback.first_tick();
    return {first, std::max<double>(session.playback.last_tick(), first + 1)};
}

Tick nearest_tick(const Session& session, double tick) {
    return static_cast<Tick>(
        std::clamp<double>(std::round(tick), session.playback.first_tick(), session.playback.last_tick()));
}

gui::Strip named_strip(const char* id, float height) {
    const bool scrolls = ImGui::GetScrollMaxY() > 0;
    const float width = ImGui::GetContentRegionAvail().x - gutter_pixels -
                        (scrolls ? 0 : ImGui::GetStyle().ScrollbarSize) - 4;
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + gutter_pixels);
    return gui::strip(id, height, std::max(width, 1.0F));
}

void scrub(Session& session, const gui::Strip& strip, Tick tick) {
    if (!strip.held) return;
    if (ImGui::IsMouseClicked(ImGuiMouseButton_Left))
        session.range_anchor = ImGui::GetIO().KeyShift ? std::optional(tick) : std::nullopt;
    if (const std::optional<Tick> anchor = session.range_anchor) {
        session.range = tick == *anchor
                            ? std::nullopt
                            : std::optional(TickRange{std::min(tick, *anchor), std::max(tick, *anchor)});
    } else if (tick != session.playback.target()) {
        session.playback.seek(tick);
    }
}

void paint_cursor(const Session& session, const gui::TimeAxis& axis, const gui::Strip& strip) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const auto x = [&](Tick tick) { return axis.x(strip, std::clamp<double>(tick, axis.from, axis.to)); };
    if (session.range)
        list.AddRectFilled({x(session.range->from), strip.low.y}, {x(session.range->to), strip.high.y + 2},
                           IM_COL32(102, 178, 255, 50));
    const Tick now = session.playback.target();
    if (now >= axis.from && now <= axis.to)
        list.AddLine({x(now), strip.low.y}, {x(now), strip.high.y + 2}, gui::colors::text);
}

std::string paint_marks(const Session& session, const gui::TimeAxis& axis, const gui::Strip& strip) {
    const Playback& playback = session.playback;
    std::string near;
    const auto is_near = [&](Tick tick) {
        return strip.hovered && std::abs(axis.x(strip, tick) - strip.x(strip.pointer)) < 4;
    };
    // Mismatches go on to the end of a match, and at full height would hide all that is under them.
    gui::Strip foot = strip;
    foot.low.y = strip.high.y - 4;
    const auto marks = [&](std::span<const Tick> ticks, ImU32 color, const char* name) {
        gui::paint_ticks(axis, foot, ticks, color);
        gui::paint_ticks(axis, strip, ticks.first(std::min<std::size_t>(ticks.size(), 1)), color);
        if (std::ranges::any_of(ticks, is_near)) near.append("\n").append(name);
    };
    std::vector<Tick> marked;
    for (const Marker& marker : playback.timeline().markers) {
        marked.push_back(marker.tick);
        if (is_near(marker.tick) && near.size() < 500) near += '\n' + marker.name + ' ' + marker.text;
    }
    gui::paint_ticks(axis, strip, marked, gui::colors::good);
    marks(playback.timeline().mismatches.ticks(), gui::colors::bad, "hash mismatch");
    if (playback.has_second())
        marks(playback.timeline(Side::second).mismatches.ticks(), gui::colors::bad,
              "hash mismatch in the ghost");
    if (const std::optional<Tick> first = playback.first_difference())
        marks({&*first, 1}, gui::colors::notable, "first difference");
    if (const std::optional<Tick> first = playback.input_track().edited_from())
        marks({&*first, 1}, gui::colors::accent, "first edit");
    return near;
}

}  // namespace lockstep::viewer
