#include "views/script_view.hpp"

#include <algorithm>
#include <sstream>

#include <lockstep/gui/widgets.hpp>
#include <lockstep/sim/base/utf8.hpp>

#include "state/questions.hpp"

namespace lockstep::editor {

void ScriptView::read(const Session& session, const std::string& file) {
    const std::pair wanted{session.document().revision(), file};
    if (std::exchange(read_for_, wanted) == wanted) return;
    lines_.clear();
    std::istringstream text(detail::to_utf8(session.document().files()[file], file));
    for (std::string line; std::getline(text, line);) lines_.push_back(line);
}

void ScriptView::draw_line(Session& session, const std::string& file, std::uint32_t number,
                           const std::vector<std::string>& names) const {
    constexpr float code_pixels = 52;
    const std::string& line = lines_[number - 1];
    const bool faulty = std::ranges::any_of(session.checks.problems(), [&](const Problem& problem) {
        return problem.file == file && problem.line == number;
    });
    const bool named = std::ranges::any_of(
        names, [&](const std::string& name) { return line.find(name) != std::string::npos; });
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    gui::list_row(static_cast<int>(number), std::to_string(number), named,
                  faulty ? gui::colors::bad : gui::colors::faint);
    if (ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left))
        ask_for_text(session, {.file = file, .line = number});
    const std::size_t start = line.find_first_not_of(" \t");
    const bool comment = start != std::string::npos && line.compare(start, 2, "--") == 0;
    gui::paint_text(*ImGui::GetWindowDrawList(), {corner.x + code_pixels, corner.y}, line,
                    faulty    ? gui::colors::bad
                    : comment ? gui::colors::faint
                              : gui::colors::text);
}

void ScriptView::draw(Session& session) {
    const std::string file = session.level.script();
    if (file.empty())
        return gui::paragraph(
            "This level has no script. Name one in its table, as in script = \"mission.lua\".",
            gui::colors::faint);
    read(session, file);
    ImGui::AlignTextToFramePadding();
    gui::text(file, gui::colors::accent);
    ImGui::SameLine(0, 16);
    if (gui::button("Edit the text", "Or double-click a line"))
        ask_for_text(session, {.file = file, .line = 1});
    std::vector<std::string> names;
    for (const ItemId id : session.selection) {
        const std::string name = session.level.item(id).value_or(Item()).name;
        if (!name.empty()) names.insert(names.end(), {'"' + name + '"', '\'' + name + '\''});
    }
    ImGui::SameLine(0, 16);
    gui::text(names.empty() ? "" : "The lines that name what is selected are lit.", gui::colors::faint);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {6, 3});
    ImGui::BeginChild("lines");
    gui::visible_rows(lines_.size(), [&](int index) {
        draw_line(session, file, static_cast<std::uint32_t>(index + 1), names);
    });
    ImGui::EndChild();
    ImGui::PopStyleVar();
}

}  // namespace lockstep::editor
