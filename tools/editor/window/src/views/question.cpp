#include <imgui.h>
#include <imgui_stdlib.h>

#include "state/questions.hpp"
#include "views/views.hpp"

namespace lockstep::editor {
namespace {

int go_to_wanted_line(ImGuiInputTextCallbackData* box) {
    std::uint32_t line = std::exchange(static_cast<Question*>(box->UserData)->line, 0);
    if (line == 0) return 0;
    int offset = 0;
    while (line > 1 && offset < box->BufTextLen) line -= box->Buf[offset++] == '\n' ? 1 : 0;
    box->CursorPos = box->SelectionStart = box->SelectionEnd = offset;
    return 0;
}

/// Returns the answer, once there is one.
std::optional<std::string> draw_answer_box(Question& question) {
    if (!ImGui::IsAnyItemActive() && !ImGui::IsAnyMouseDown()) ImGui::SetKeyboardFocusHere();
    if (question.multiline) {
        const std::string typed = question.answer;
        const bool entered = ImGui::InputTextMultiline(
            "##text", &question.answer, {-1, ImGui::GetIO().DisplaySize.y * 0.6F},
            ImGuiInputTextFlags_CallbackAlways | ImGuiInputTextFlags_EnterReturnsTrue, go_to_wanted_line,
            &question);
        // On Escape the box goes back to its first text.
        if (!ImGui::IsItemActive() && !entered) question.answer = typed;
        question.listening = ImGui::IsItemActive();
        return ImGui::Button("Apply (Ctrl+Enter)") || entered ? std::optional(question.answer) : std::nullopt;
    }
    // A box keeps its caret for as long as its id stays the same.
    ImGui::PushID(question.title.c_str());
    const bool entered =
        gui::line_box("##answer", question.choices.empty() ? "" : "Type to narrow", question.answer);
    ImGui::PopID();
    question.listening = ImGui::IsItemActive();
    if (question.choices.empty())
        return ImGui::Button("OK") || entered ? std::optional(question.answer) : std::nullopt;
    std::optional<std::string> chosen;
    ImGui::BeginChild("choices", {0, 260});
    int row = 0;
    for (const std::string& choice : narrowed(question.choices, question.answer)) {
        if (gui::list_row(row, choice, row == 0, gui::colors::text) || (entered && row == 0)) chosen = choice;
        ++row;
    }
    ImGui::EndChild();
    return chosen;
}

/// Returns what to do, once that is chosen.
std::function<void()> draw_question_body(Question& question) {
    std::function<void()> chosen;
    gui::text(question.title, gui::colors::accent);
    if (!question.text.empty()) gui::paragraph(question.text);
    if (!question.refusal.empty()) gui::paragraph(question.refusal, gui::colors::bad);
    ImGui::Spacing();
    if (question.on_answer) {
        if (const auto answer = draw_answer_box(question))
            chosen = std::bind_front(question.on_answer, *answer);
        if (question.choices.empty()) ImGui::SameLine();
    }
    for (const Question::Button& button : question.buttons) {
        if (ImGui::Button(button.label)) chosen = button.action;
        ImGui::SameLine();
    }
    if (!question.insistent && ImGui::Button("Cancel")) chosen = [] {};
    return chosen;
}

}  // namespace

void draw_question(Session& session) {
    if (session.question && !ImGui::IsPopupOpen("question")) ImGui::OpenPopup("question");
    if (!ImGui::IsPopupOpen("question")) return;
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({screen.x / 2, screen.y / 2}, ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSize({session.question && session.question->multiline ? screen.x * 0.8F : 460, 0});
    ImGui::GetStyle().Colors[ImGuiCol_ModalWindowDimBg] = {0, 0, 0, 0.5F};
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {22, 18});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 8);
    const bool open =
        ImGui::BeginPopupModal("question", nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove);
    ImGui::PopStyleVar(2);
    if (!open) return;
    const std::function<void()> chosen = session.question ? draw_question_body(*session.question) : nullptr;
    if (chosen) session.answer(chosen);
    if (!session.question) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
}

}  // namespace lockstep::editor
