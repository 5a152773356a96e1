#include <fmt/format.h>

#include "panels/panels.hpp"
#include "wording.hpp"

namespace lockstep::viewer {
namespace {

void branch_dialog(Session& session) {
    Takeover& takeover = *session.takeover;
    gui::begin_dialog("branch");
    gui::text("Save this branch as a new replay?", gui::colors::accent);
    gui::text(fmt::format("It is the replay up to tick {}, then your play up to tick {}.",
                          takeover.branch().fork_tick(), takeover.branch().tick()),
              gui::colors::faint);
    if (!takeover.failure.empty()) gui::paragraph(takeover.failure, gui::colors::bad);
    ImGui::SetNextItemWidth(460);
    const bool entered = ImGui::InputText("##path", takeover.typed_path.data(), takeover.typed_path.size(),
                                          ImGuiInputTextFlags_EnterReturnsTrue);
    const bool save = gui::button("Save", "No file is ever replaced (Enter)", true) || entered;
    ImGui::SameLine();
    if (takeover.failure.empty() && gui::button("Play on", "Stay in control (Esc)")) takeover.paused = false;
    ImGui::SameLine();
    const bool discard = gui::button("Discard", "Go back to the replay");
    ImGui::End();
    if (save) {
        session.save_branch();
    } else if (discard) {
        session.leave_branch();
    }
}

}  // namespace

void branch_panel(Session& session) {
    const Takeover& takeover = *session.takeover;
    gui::text(fmt::format("You control P{}", takeover.player()), gui::colors::notable);
    ImGui::SameLine(0, 16);
    gui::text(fmt::format("{}   tick {}, branched at {}   Esc stops", clock_text(session, session.tick()),
                          session.tick(), takeover.branch().fork_tick()));
    std::string bindings;
    for (const std::string& line : takeover.bindings()) bindings += line + "      ";
    gui::paragraph(bindings, gui::colors::faint);
    if (takeover.paused) branch_dialog(session);
}

}  // namespace lockstep::viewer
