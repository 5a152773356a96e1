#include <fmt/format.h>

#include "panels/axis.hpp"
#include "panels/panels.hpp"
#include "wording.hpp"

namespace lockstep::viewer {

void overview_panel(Session& session) {
    const Playback& playback = session.playback;
    const gui::Strip strip = gui::strip("overview", 22);
    const gui::TimeAxis whole = whole_axis(session);
    const Tick pointed = nearest_tick(session, whole.pointed(strip));
    scrub(session, strip, pointed);

    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float middle = (strip.low.y + strip.high.y) / 2;
    const auto bar = [&](Tick to, ImU32 color) {
        list.AddRectFilled({strip.low.x, middle - 5}, {whole.x(strip, to), middle + 5}, color, 3);
    };
    bar(playback.last_tick(), gui::colors::well);
    bar(playback.timeline().surveyed_to, gui::colors::raised);
    bar(playback.tick(), gui::colors::chosen);
    const std::string near = paint_marks(session, whole, strip);
    if (session.show_dock && session.dock_tab == DockTab::timeline && session.axis.span() < whole.span())
        list.AddRect({whole.x(strip, session.axis.from) - 1, strip.low.y},
                     {whole.x(strip, session.axis.to) + 1, strip.high.y}, gui::colors::faint, 3);
    paint_cursor(session, whole, strip);
    list.AddCircleFilled({whole.x(strip, playback.target()), middle}, strip.hovered ? 9 : 7,
                         gui::colors::text);
    gui::tooltip(fmt::format("{}  tick {}{}", clock_text(session, pointed), pointed, near));
}

}  // namespace lockstep::viewer
