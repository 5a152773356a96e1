#pragma once

/// What the viewer leaves to the tool's other commands. Each throws `Error` if it cannot start.

#include "session.hpp"

namespace lockstep::viewer {

enum class Export { replay, test_case, video, page };

/// Writes the selected range, or else the whole replay, to a free name beside the replay.
void start_export(Session& session, Export kind);
/// For the chosen field, at the tick on show.
void start_why(Session& session);

}  // namespace lockstep::viewer
