#pragma once

/// Each function is in the file of its name, and draws into the current window unless it says otherwise.

#include <lockstep/gui/widgets.hpp>

#include "session.hpp"

namespace lockstep::viewer {

/// The whole replay in one strip.
void overview_panel(Session& session);
/// The tabs under the picture, which are the next two.
void dock_panel(Session& session);
void timeline_panel(Session& session);
void input_panel(Session& session);
/// All of the sidebar, whose tabs are the next five.
void sidebar_panel(Session& session);
void inspector_panel(Session& session);
void entities_panel(Session& session);
void events_panel(Session& session);
void search_panel(Session& session);
void notes_panel(Session& session);
/// What a command has said, in a window of its own over a picture of `width`.
void errand_panel(Session& session, float width);
void transport_panel(Session& session);
void status_panel(Session& session);
void players_panel(Session& session);
/// Takes the place of the overview and the transport, and opens a dialog while the branch is paused.
void branch_panel(Session& session);
/// A dialog.
void help_panel(Session& session);
/// The mouse in the picture, and the labels over it. It needs no window.
void world_panel(Session& session);

/// A button that chooses `tab`, with the next widget beside it.
template <class Tab>
void tab_button(const char* label, std::string_view hint, Tab tab, Tab& current) {
    if (gui::button(label, hint, tab == current)) current = tab;
    ImGui::SameLine(0, 3);
}

}  // namespace lockstep::viewer
