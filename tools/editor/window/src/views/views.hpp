#pragma once

/// The parts of the window. Each draws into the present ImGui window, unless it says otherwise.

#include <lockstep/gui/widgets.hpp>

#include "state/session.hpp"

namespace lockstep::editor {

/// Across the top of the screen: the menus. Returns its height.
float draw_menu_bar(Session& session);
void draw_toolbar(Session& session);
void draw_status_line(const Session& session);
/// `filter` is what has been typed to narrow it.
void draw_palette(Session& session, std::string& filter);
/// Takes the pointer's input to the level, and paints over its picture.
void draw_level_view(Session& session);
/// The problems, and what has become of the last run.
void draw_findings(Session& session);
/// The open question, in front of all else.
void draw_question(Session& session);
/// The controls, over a level that is being played.
void draw_trial_help(const LiveTrial& trial);

/// What the window's title says.
std::string editor_title(const Session& session);

}  // namespace lockstep::editor
