#include <sstream>

#include "panels/panels.hpp"

namespace lockstep::viewer {

void errand_panel(Session& session, float width) {
    const Errand& errand = session.errand.value();
    const float inner = std::clamp(width - 40, 200.0F, 760.0F);
    ImGui::SetNextWindowPos({width / 2, 48}, ImGuiCond_Always, {0.5F, 0});
    ImGui::SetNextWindowSizeConstraints({inner, 0}, {inner, ImGui::GetIO().DisplaySize.y / 2});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 8);
    ImGui::Begin("errand", nullptr,
                 ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_AlwaysAutoResize);
    ImGui::PopStyleVar();
    gui::paragraph(errand.title(), gui::colors::accent);
    std::istringstream lines(errand.output());
    for (std::string line; std::getline(lines, line);)
        gui::paragraph(line, errand.failed() ? gui::colors::bad : gui::colors::text);
    if (!errand.done()) gui::text("Working...", gui::colors::faint);
    const bool close = gui::button(errand.done() ? "Close" : "Stop", "Esc");
    ImGui::SameLine();
    if (errand.done() && gui::button("Copy", "Put this text on the clipboard"))
        ImGui::SetClipboardText(errand.output().c_str());
    ImGui::End();
    if (close) session.errand.reset();
}

}  // namespace lockstep::viewer
