#pragma once

/// Each function is in the file of its name, and draws into the current window unless it says otherwise.

#include <lockstep/gui/widgets.hpp>

#include "session.hpp"

namespace lockstep::viewer {

void timeline_panel(Session& session);
void transport_panel(Session& session);
void status_panel(Session& session);
void players_panel(Session& session);
void inspector_panel(Session& session);
/// Takes the place of the timeline and the transport, and opens a dialog while the branch is paused.
void branch_panel(Session& session);
/// A dialog.
void help_panel(Session& session);
/// The mouse in the picture, and the labels over it. It needs no window.
void world_panel(Session& session);

}  // namespace lockstep::viewer
