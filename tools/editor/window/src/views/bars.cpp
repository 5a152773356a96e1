#include <algorithm>
#include <string_view>

#include <fmt/format.h>

#include <lockstep/editor/library.hpp>

#include "panels/form.hpp"
#include "state/actions.hpp"
#include "views/views.hpp"

namespace lockstep::editor {
namespace {

void draw_menu(Session& session, const char* menu) {
    if (!ImGui::BeginMenu(menu)) return;
    for (const Action& action : all_actions()) {
        if (std::string_view(action.menu) != menu) continue;
        if (ImGui::MenuItem(action.label, action.shortcut.text,
                            action.checked != nullptr && action.checked(session),
                            action.enabled == nullptr || action.enabled(session)))
            session.attempt([&] { action.run(session); });
    }
    ImGui::EndMenu();
}

void draw_action_buttons(Session& session, std::initializer_list<std::string_view> labels) {
    for (const Action& action : all_actions()) {
        if (std::ranges::find(labels, action.label) == labels.end()) continue;
        if (gui::button(action.label, fmt::format("Key: {}", action.shortcut.text),
                        action.checked != nullptr && action.checked(session)))
            session.attempt([&] { action.run(session); });
        ImGui::SameLine();
    }
}

void draw_level_chooser(Session& session) {
    ImGui::SetNextItemWidth(190);
    const Offers levels = [&] { return list_levels(session.document()); };
    if (const auto chosen = Form::choice("##level", session.level.level(), levels))
        session.open_level(*chosen);
}

std::string tool_hint(const Session& session) {
    if (session.tab == Tab::entity) return "Drag the preview to turn it; the wheel zooms.";
    if (session.tab == Tab::script)
        return "Double-click a line to edit the script there. Saving the file in another editor works too.";
    if (session.tab == Tab::wiring)
        return "Drag the background to pan. Ctrl+L wires the selected entity from the keyboard.";
    switch (session.tools.tool) {
        case Tool::select:
            return "Click or drag a box to select, Shift adds, drag to move. The right button pans; the "
                   "wheel zooms.";
        case Tool::rotate:
            return "Drag round the selection to turn it.";
        case Tool::place:
            return session.tools.resource.empty()
                       ? "Choose what to place from the palette."
                       : "Click to place " + session.tools.resource + ". Esc stops.";
        case Tool::wall:
            return "Drag from one end of the wall to the other.";
        case Tool::trigger:
            return "Drag from one corner of the trigger to the other.";
        case Tool::spawn_point:
            return "Click to add a spawn point.";
    }
    return {};
}

std::string checks_summary(const Checks& checks) {
    if (checks.busy()) return "checking";
    const std::size_t count = checks.problems().size();
    if (count != 0) return fmt::format("{} problem{}", count, count == 1 ? "" : "s");
    const std::optional<Rerun>& outcome = checks.outcome();
    if (!outcome) return "no problems";
    return outcome->result.ok() ? "the last run is the same" : "the last run differs";
}

}  // namespace

float draw_menu_bar(Session& session) {
    if (!ImGui::BeginMainMenuBar()) return 0;
    for (const char* menu : {"File", "Edit", "Tools", "View", "Run"}) draw_menu(session, menu);
    const float height = ImGui::GetWindowHeight();
    ImGui::EndMainMenuBar();
    return height;
}

void draw_toolbar(Session& session) {
    const auto gap = [] {
        ImGui::Dummy({14, 0});
        ImGui::SameLine();
    };
    draw_level_chooser(session);
    ImGui::SameLine();
    gap();
    draw_action_buttons(session, {"Level", "Entity", "Wiring", "Script"});
    gap();
    draw_action_buttons(session, {"Play"});
    if (session.tab != Tab::level) return;
    gap();
    draw_action_buttons(session, {"Select", "Rotate", "Place", "Wall", "Trigger", "Spawn"});
    gap();
    draw_action_buttons(session, {"Snap"});
    const auto grid_text = [](Fixed step) { return fmt::format("{} m", present::to_float(step)); };
    ImGui::SetNextItemWidth(95);
    if (!ImGui::BeginCombo("##grid", grid_text(session.tools.grid).c_str())) return;
    for (const Fixed step : {0.25_fx, 0.5_fx, 1_fx, 2_fx, 4_fx}) {
        if (ImGui::Selectable(grid_text(step).c_str(), step == session.tools.grid)) session.tools.grid = step;
    }
    ImGui::EndCombo();
}

void draw_status_line(const Session& session) {
    const std::string summary =
        fmt::format("{}{}", session.project.unsaved() ? "unsaved, " : "", checks_summary(session.checks));
    gui::text(summary, session.checks.problems().empty() ? gui::colors::faint : gui::colors::bad);
    ImGui::SameLine(std::max(gui::text_width(summary) + 30, 230.0F));
    if (session.status.empty()) {
        gui::text(tool_hint(session), gui::colors::faint);
        return;
    }
    gui::text(session.status.substr(0, session.status.find('\n')),
              session.status_is_bad ? gui::colors::bad : gui::colors::good);
    gui::tooltip(session.status);
}

void draw_trial_help(const LiveTrial& trial) {
    ImGui::SetNextWindowPos({12, ImGui::GetIO().DisplaySize.y - 12}, ImGuiCond_Always, {0, 1});
    ImGui::SetNextWindowBgAlpha(0.75F);
    ImGui::Begin(
        "playing", nullptr,
        ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_AlwaysAutoResize);
    gui::text(fmt::format("Recording, tick {}. Esc returns to editing.", trial.tick()), gui::colors::notable);
    for (const std::string& line : trial.bindings()) gui::text(line, gui::colors::faint);
    ImGui::End();
}

std::string editor_title(const Session& session) {
    std::string doing = checks_summary(session.checks);
    if (session.trial) doing = fmt::format("playing, tick {}", session.trial->tick());
    // A question that is typed into is named once it has the keyboard.
    if (session.question)
        doing = session.question->on_answer && !session.question->listening ? "..." : session.question->title;
    const std::size_t selected = session.selection.size();
    return fmt::format(
        "{}{} - {}{} - Lockstep editor",
        session.tab == Tab::entity && !session.resource.empty() ? session.resource : session.level.level(),
        session.project.unsaved() ? " (unsaved)" : "",
        selected == 0 ? "" : fmt::format("{} selected - ", selected), doing);
}

}  // namespace lockstep::editor
