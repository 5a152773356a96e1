#include <fmt/format.h>

#include <lockstep/editor/library.hpp>

#include "state/questions.hpp"
#include "views/views.hpp"

namespace lockstep::editor {
namespace {

void draw_problem_rows(Session& session) {
    int row = 0;
    for (const Problem& problem : session.checks.problems()) {
        const std::string place =
            problem.file.empty() ? "" : fmt::format("{}:{}: ", problem.file, problem.line);
        const bool clicked = gui::list_row(row++, place + problem.message, false, gui::colors::bad);
        gui::tooltip(problem.message);
        if (clicked && !problem.path.empty()) session.go_to(problem.path);
        if (problem.file.empty()) continue;
        ImGui::PushID(row);
        if (ImGui::SmallButton("Edit the text") || (clicked && problem.path.empty()))
            ask_for_text(session, problem);
        ImGui::PopID();
    }
}

void draw_last_run(Session& session) {
    const std::optional<Rerun>& outcome = session.checks.outcome();
    if (gui::button("Save as case", "Keep the last run as a regression test. Key: F6")) ask_for_case(session);
    ImGui::SameLine();
    if (!outcome) {
        gui::text("The last run is played again after each change.", gui::colors::faint);
        return;
    }
    if (!outcome->places.empty()) {
        if (gui::button("Show", "Go to where it differs")) {
            session.open_level(session.checks.recorded_level());
            session.tab = Tab::level;
            session.unframed = false;
            session.viewport.centre = to_metres(outcome->places.front());
        }
        ImGui::SameLine();
    }
    const ImU32 color = outcome->result.ok() ? gui::colors::good : gui::colors::notable;
    gui::paragraph("Last run: " + outcome->headline, session.checks.busy() ? gui::colors::faint : color);
    for (const std::string& line : outcome->details) gui::paragraph(line, gui::colors::faint);
}

}  // namespace

void draw_palette(Session& session, std::string& filter) {
    const bool placing = session.tab == Tab::level;
    if (!placing) gui::text("Resources", gui::colors::accent);
    const bool entered = gui::line_box("##filter", "Filter", filter);
    ImGui::BeginChild("resources", {0, -ImGui::GetFrameHeightWithSpacing()});
    int row = 0;
    for (const std::string& name : narrowed(list_resources(session.document()), filter)) {
        bool faulty = false;
        for (const Problem& problem : session.checks.problems())
            faulty = faulty || starts_with(problem.path, resource_path(name));
        const bool chosen = placing ? session.tools.tool == Tool::place && name == session.tools.resource
                                    : name == session.resource;
        if (gui::list_row(row, name, chosen, faulty ? gui::colors::bad : gui::colors::text) ||
            (entered && row == 0)) {
            session.resource = session.tools.resource = name;
            if (placing) session.tools.tool = Tool::place;
        }
        if (ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left))
            session.tab = Tab::entity;
        ++row;
    }
    ImGui::EndChild();
    if (gui::button("New entity...", "Key: Ctrl+N", false, -1)) ask_for_new_resource(session);
}

void draw_findings(Session& session) {
    draw_problem_rows(session);
    if (session.checks.problems().empty() && !session.checks.recording().empty()) draw_last_run(session);
}

}  // namespace lockstep::editor
