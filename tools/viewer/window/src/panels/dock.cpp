#include <fmt/format.h>

#include "errands.hpp"
#include "panels/panels.hpp"

namespace lockstep::viewer {
namespace {

void range_buttons(Session& session) {
    ImGui::SameLine(0, 16);
    gui::text(session.range ? fmt::format("Ticks {} to {}", session.range->from, session.range->to)
                            : "Export all as",
              session.range ? gui::colors::accent : gui::colors::faint);
    gui::tooltip("Shift and a drag select a range, as do I and O. Esc drops it.");
    const auto export_button = [&](const char* label, std::string_view hint, Export kind) {
        ImGui::SameLine(0, kind == Export::replay ? 8 : 3);
        if (gui::button(label, hint)) session.attempt([&] { start_export(session, kind); });
    };
    export_button("Replay", "Write these ticks as a replay, beside this one", Export::replay);
    export_button("Case", "Write them as a replay, with a test case that expects what happens in them",
                  Export::test_case);
    export_button("Video", "Write them as a video, as the camera is now", Export::video);
    export_button("Page", "Write them as a web page, with the plotted fields", Export::page);
    ImGui::SameLine(0, 16);
    if (gui::button("Fit", "Show the range, or else all. The wheel zooms, and the right button pans.")) {
        const TickRange shown = session.range.value_or(TickRange{0, UINT32_MAX});
        session.axis = {static_cast<double>(shown.from), static_cast<double>(shown.to)};
    }
}

}  // namespace

void dock_panel(Session& session) {
    tab_button("Timeline", "Events, commands and plots", DockTab::timeline, session.dock_tab);
    tab_button("Input", "Edit the input, tick by tick (E)", DockTab::input, session.dock_tab);
    if (session.dock_tab == DockTab::input) return input_panel(session);
    range_buttons(session);
    timeline_panel(session);
}

}  // namespace lockstep::viewer
