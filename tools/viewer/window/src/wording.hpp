#pragma once

#include <string>

#include "session.hpp"

namespace lockstep::viewer {

/// Minutes, seconds and tenths.
std::string clock_text(const Session& session, Tick tick);
/// The entity's look, if it is in the scene, and its id.
std::string entity_text(const Session& session, Entity entity);
/// The file, the tick, the play state and the selection.
std::string window_title(const Session& session);

}  // namespace lockstep::viewer
