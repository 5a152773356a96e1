#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "panels/panels.hpp"
#include "wording.hpp"

namespace lockstep::viewer {
namespace {

constexpr std::size_t most_lanes = 6;
constexpr float lane_pixels = 4;
constexpr float track_top = 28;
constexpr float track_bottom = 38;
constexpr ImU32 lane_colors[most_lanes] = {IM_COL32(255, 150, 90, 255),  IM_COL32(200, 140, 255, 255),
                                           IM_COL32(90, 210, 200, 255),  IM_COL32(240, 130, 180, 255),
                                           IM_COL32(170, 205, 110, 255), IM_COL32(120, 140, 175, 255)};

/// Paints along the timeline, and gathers the names of what is near the pointer.
class Ruler {
public:
    Ruler(const gui::Strip& strip, const Playback& playback)
        : strip_(strip),
          first_(playback.first_tick()),
          ticks_(std::max<double>(playback.last_tick() - first_, 1)) {}

    float x(Tick tick) const { return strip_.x(std::clamp((tick - first_) / ticks_, 0.0, 1.0)); }
    Tick pointed() const { return static_cast<Tick>(std::llround(first_ + strip_.pointer * ticks_)); }
    const std::string& near_pointer() const { return near_pointer_; }

    void bar(Tick to, ImU32 color) const {
        ImGui::GetWindowDrawList()->AddRectFilled({strip_.low.x, strip_.low.y + track_top},
                                                  {x(to), strip_.low.y + track_bottom}, color, 3);
    }

    /// `ticks` rise. Those that would overlap are painted once.
    void marks(std::span<const Tick> ticks, float top, float bottom, ImU32 color, std::string_view name) {
        float painted_to = 0;
        bool named = false;
        for (const Tick tick : ticks) {
            const float column = std::floor(x(tick));
            named = named || std::abs(column - strip_.x(strip_.pointer)) < 4;
            if (column < painted_to) continue;
            painted_to = column + 2;
            ImGui::GetWindowDrawList()->AddRectFilled({column - 1, strip_.low.y + top},
                                                      {column + 1, strip_.low.y + bottom}, color);
        }
        if (named) near_pointer_ += fmt::format("\n{}", name);
    }

private:
    gui::Strip strip_;
    double first_;
    double ticks_;
    std::string near_pointer_;
};

/// The rarest events get lanes of their own, and the rest share the last.
void paint_events(Ruler& ruler, const Timeline& timeline) {
    std::vector<std::pair<std::string_view, std::span<const Tick>>> kinds;
    kinds.reserve(timeline.events.size());
    for (const auto& [name, marks] : timeline.events) kinds.emplace_back(name, marks.ticks());
    std::stable_sort(kinds.begin(), kinds.end(),
                     [](const auto& a, const auto& b) { return a.second.size() < b.second.size(); });
    for (std::size_t index = 0; index < kinds.size(); ++index) {
        const std::size_t lane = std::min(index, most_lanes - 1);
        const float top = static_cast<float>(lane) * lane_pixels;
        ruler.marks(kinds[index].second, top, top + lane_pixels - 1, lane_colors[lane], kinds[index].first);
    }
}

void paint_markers(Ruler& ruler, const Timeline& timeline) {
    float painted_to = 0;
    for (const Marker& marker : timeline.markers) {
        if (ruler.x(marker.tick) < painted_to) continue;
        painted_to = ruler.x(marker.tick) + 1;
        ruler.marks({&marker.tick, 1}, 0, track_bottom, gui::colors::good, marker.name + " " + marker.text);
    }
}

}  // namespace

void timeline_panel(Session& session) {
    Playback& playback = session.playback;
    const Timeline& timeline = playback.timeline();
    const gui::Strip strip = gui::strip("timeline", 42);
    Ruler ruler(strip, playback);
    if (strip.held && ruler.pointed() != playback.target()) playback.seek(ruler.pointed());

    ruler.bar(playback.last_tick(), gui::colors::well);
    ruler.bar(timeline.surveyed_to, gui::colors::raised);
    ruler.bar(playback.tick(), gui::colors::chosen);
    paint_markers(ruler, timeline);
    ruler.marks(timeline.mismatches.ticks(), track_top, track_top + 5, gui::colors::bad, "hash mismatch");
    if (const std::span<const Tick> wrong = timeline.mismatches.ticks(); !wrong.empty())
        ruler.marks(wrong.first(1), 0, track_bottom + 4, gui::colors::bad, "first hash mismatch");
    if (playback.has_second()) {
        ruler.marks(playback.timeline(Side::second).mismatches.ticks(), track_top + 5, track_bottom,
                    gui::colors::bad, "hash mismatch in the ghost");
    }
    if (const std::optional<Tick> first = playback.first_difference())
        ruler.marks({&*first, 1}, 0, track_bottom + 4, gui::colors::notable, "first difference");
    paint_events(ruler, timeline);

    const ImVec2 knob(ruler.x(playback.target()), strip.low.y + (track_top + track_bottom) / 2);
    ImGui::GetWindowDrawList()->AddLine({knob.x, strip.low.y}, knob, gui::colors::text);
    ImGui::GetWindowDrawList()->AddCircleFilled(knob, strip.hovered ? 9 : 7, gui::colors::text);
    gui::tooltip(fmt::format("{}  tick {}{}", clock_text(session, ruler.pointed()), ruler.pointed(),
                             ruler.near_pointer()));
}

}  // namespace lockstep::viewer
