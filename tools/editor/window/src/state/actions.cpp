#include "state/actions.hpp"

#include <algorithm>
#include <string_view>

#include <imgui.h>

#include <lockstep/editor/library.hpp>

#include "state/questions.hpp"
#include "state/saving.hpp"

namespace lockstep::editor {
namespace {

using Keys = present::Key;

bool on_level_tab(const Session& session) { return session.tab == Tab::level; }
bool has_selection(const Session& session) { return on_level_tab(session) && !session.selection.empty(); }

void undo_step(Session& session) {
    session.say("Undid: " + session.document().undo_label());
    session.document().undo();
}

void redo_step(Session& session) {
    session.say("Redid: " + session.document().redo_label());
    session.document().redo();
}

void remove_open_level(Session& session) {
    remove_level(session.document(), session.level.level());
    session.say("Removed the level " + session.level.level() + "; Ctrl+Z brings it back");
}

void duplicate_selection(Session& session) {
    session.selection = session.level.duplicate(session.selection, {1, -1});
}

void copy_selection(Session& session) {
    ImGui::SetClipboardText(session.level.copy(session.selection).c_str());
    session.say("Copied; Ctrl+V pastes it, in any level");
}

void cut_selection(Session& session) {
    copy_selection(session);
    session.level.erase(session.selection);
}

void paste_at_pointer(Session& session) {
    const char* text = ImGui::GetClipboardText();
    const Viewport& view = session.viewport;
    session.selection = session.level.paste(
        text != nullptr ? text : "", session.pointed.value_or(view.point_at(view.pixel_of(view.centre))));
    session.tools.tool = Tool::select;
}

void open_resource(Session& session) {
    const auto entity = std::ranges::find(session.selection, ItemKind::entity, &ItemId::kind);
    if (session.tab != Tab::entity && entity != session.selection.end()) {
        const std::string resource = session.level.item(*entity).value_or(Item()).resource;
        if (session.document().find(resource_path(resource)) != nullptr) session.resource = resource;
    }
    session.tab = Tab::entity;
}

void place_in_middle(Session& session) {
    session.tools.press(
        {.at = session.viewport.point_at(session.viewport.pixel_of(session.viewport.centre))});
}

void show_first_problem(Session& session) {
    const Problem& problem = session.checks.problems().front();
    if (!problem.path.empty()) {
        session.go_to(problem.path);
    } else if (!problem.file.empty()) {
        ask_for_text(session, problem);
    }
}

void select_nothing(Session& session) {
    if (session.tools.tool == Tool::select) session.selection.clear();
    session.tools.tool = Tool::select;
}

template <int X, int Y>
void nudge_selection(Session& session) {
    session.level.move(session.selection, {session.tools.step() * X, session.tools.step() * Y});
}

template <int Steps>
void turn_selection(Session& session) {
    session.level.rotate(session.selection, session.tools.turn_step() * Steps);
}

template <Tool Chosen>
constexpr Action tool_action(const char* label, Shortcut shortcut) {
    return {"Tools",      label,
            shortcut,     [](Session& s) { s.tools.tool = Chosen; },
            on_level_tab, [](const Session& s) { return s.tools.tool == Chosen; }};
}

template <Tab Chosen>
constexpr Action tab_action(const char* label, Shortcut shortcut) {
    return {"View",   label,
            shortcut, [](Session& s) { s.tab = Chosen; },
            nullptr,  [](const Session& s) { return s.tab == Chosen; }};
}

template <bool Overlays::* Shown>
constexpr Action overlay_action(const char* label, Shortcut shortcut) {
    return {"View",       label,
            shortcut,     [](Session& s) { s.overlays.*Shown = !(s.overlays.*Shown); },
            on_level_tab, [](const Session& s) { return s.overlays.*Shown; }};
}

constexpr Action action_table[] = {
    {"File", "Open level...", {"Ctrl+O", Keys::O}, ask_for_level},
    {"File", "New level...", {"Ctrl+Shift+N", Keys::N}, ask_for_new_level},
    {"File", "Remove level", {"Ctrl+Shift+Delete", Keys::Delete}, remove_open_level, on_level_tab},
    {"File", "New entity...", {"Ctrl+N", Keys::N}, ask_for_new_resource},
    {"File", "Save", {"Ctrl+S", Keys::S}, [](Session& s) { save_project(s); }},
    {"File", "Quit", {"Ctrl+Q", Keys::Q}, close_project},
    {"Edit",
     "Undo",
     {"Ctrl+Z", Keys::Z},
     undo_step,
     [](const Session& s) { return !s.document().undo_label().empty(); }},
    {"Edit",
     "Redo",
     {"Ctrl+Y", Keys::Y},
     redo_step,
     [](const Session& s) { return !s.document().redo_label().empty(); }},
    {"Edit",
     "Select all",
     {"Ctrl+A", Keys::A},
     [](Session& s) { s.selection = s.level.items(); },
     on_level_tab},
    {"Edit", "Select nothing", {"Esc", Keys::Escape}, select_nothing, on_level_tab},
    {"Edit", "Find by name...", {"Ctrl+F", Keys::F}, ask_what_to_find},
    {"Edit", "Cut", {"Ctrl+X", Keys::X}, cut_selection, has_selection},
    {"Edit", "Copy", {"Ctrl+C", Keys::C}, copy_selection, has_selection},
    {"Edit", "Paste", {"Ctrl+V", Keys::V}, paste_at_pointer, on_level_tab},
    {"Edit", "Duplicate", {"Ctrl+D", Keys::D}, duplicate_selection, has_selection},
    {"Edit",
     "Delete",
     {"Delete", Keys::Delete},
     [](Session& s) { s.level.erase(s.selection); },
     has_selection},
    {"Edit", "Turn left", {"Q", Keys::Q}, turn_selection<1>, has_selection},
    {"Edit", "Turn right", {"E", Keys::E}, turn_selection<-1>, has_selection},
    {"Edit", "Move left", {"Left", Keys::Left}, nudge_selection<-1, 0>, has_selection},
    {"Edit", "Move right", {"Right", Keys::Right}, nudge_selection<1, 0>, has_selection},
    {"Edit", "Move up", {"Up", Keys::Up}, nudge_selection<0, 1>, has_selection},
    {"Edit", "Move down", {"Down", Keys::Down}, nudge_selection<0, -1>, has_selection},
    {"Edit",
     "Add element...",
     {"Ctrl+E", Keys::E},
     ask_for_element,
     [](const Session& s) { return s.tab == Tab::entity && !s.resource.empty(); }},
    tool_action<Tool::select>("Select", {"V", Keys::V}),
    tool_action<Tool::rotate>("Rotate", {"R", Keys::R}),
    tool_action<Tool::place>("Place", {"P", Keys::P}),
    tool_action<Tool::wall>("Wall", {"W", Keys::W}),
    tool_action<Tool::trigger>("Trigger", {"T", Keys::T}),
    tool_action<Tool::spawn_point>("Spawn", {"S", Keys::S}),
    {"Tools",
     "Snap",
     {"X", Keys::X},
     [](Session& s) { s.tools.snapping = !s.tools.snapping; },
     on_level_tab,
     [](const Session& s) { return s.tools.snapping; }},
    {"Tools", "Place by name...", {"Ctrl+P", Keys::P}, ask_what_to_place},
    {"Tools",
     "Place in the middle",
     {"Space", Keys::Space},
     place_in_middle,
     [](const Session& s) { return on_level_tab(s) && s.tools.tool == Tool::place; }},
    {"Tools",
     "Wire the selected entity...",
     {"Ctrl+L", Keys::L},
     ask_for_wire,
     [](const Session& s) {
         return s.selection.size() == 1 && s.selection.front().kind == ItemKind::entity;
     }},
    tab_action<Tab::level>("Level", {"F1", Keys::F1}),
    {"View",
     "Entity",
     {"F2", Keys::F2},
     open_resource,
     nullptr,
     [](const Session& s) { return s.tab == Tab::entity; }},
    tab_action<Tab::wiring>("Wiring", {"F3", Keys::F3}),
    tab_action<Tab::script>("Script", {"F7", Keys::F7}),
    overlay_action<&Overlays::outliner>("Outliner", {"O", Keys::O}),
    {"View",
     "Go to the problem",
     {"F4", Keys::F4},
     show_first_problem,
     [](const Session& s) { return !s.checks.problems().empty(); }},
    {"View", "Fit the selection or level", {"F", Keys::F}, [](Session& s) { s.frame(); }, on_level_tab},
    overlay_action<&Overlays::grid>("Grid", {"G", Keys::G}),
    overlay_action<&Overlays::shapes>("Collision shapes", {"C", Keys::C}),
    overlay_action<&Overlays::walkable>("Walkable cells", {"K", Keys::K}),
    overlay_action<&Overlays::names>("Names", {"N", Keys::N}),
    overlay_action<&Overlays::wires>("Wires", {"L", Keys::L}),
    {"Run", "Play", {"F5", Keys::F5}, [](Session& s) { s.start_trial(); }},
    {"Run",
     "Save as case...",
     {"F6", Keys::F6},
     ask_for_case,
     [](const Session& s) { return !s.checks.recording().empty(); }},
};

bool is_pressed(const Shortcut& shortcut, const present::KeyStroke& key) {
    const auto needs = [&](const char* word) {
        return std::string_view(shortcut.text).find(word) != std::string_view::npos;
    };
    return key.code == shortcut.key && key.control == needs("Ctrl") && key.shift == needs("Shift") &&
           !key.alt;
}

void press_button(Session& session, const Question& question, const present::KeyStroke& key) {
    const bool saves = key.control && key.code == Keys::S;
    if (question.multiline && (saves || key.code == Keys::Escape)) {
        return session.answer([&session, saves, apply = question.on_answer, text = question.answer] {
            apply(text);
            if (saves) save_project(session);
        });
    }
    if (key.code == Keys::Escape && !question.insistent) {
        session.question.reset();
        return;
    }
    // A shortcut that was meant for the level must not discard anything.
    if (key.control) return;
    for (const Question::Button& button : question.buttons) {
        if (button.key != key.code) continue;
        session.answer(button.action);
        return;
    }
}

}  // namespace

std::span<const Action> all_actions() { return action_table; }

void press_key(Session& session, const present::KeyStroke& key) {
    if (session.question) {
        press_button(session, *session.question, key);
        return;
    }
    for (const Action& action : action_table) {
        if (!is_pressed(action.shortcut, key) || (action.enabled != nullptr && !action.enabled(session)))
            continue;
        session.tools.let_go();
        session.say({});
        session.attempt([&] { action.run(session); });
    }
}

}  // namespace lockstep::editor
