#pragma once

#include <optional>
#include <string>

#include "session.hpp"

namespace lockstep::viewer {

/// Minutes, seconds and tenths.
std::string clock_text(const Session& session, Tick tick);
/// A tick from its number, or from a time such as `1:30` or `1:02:03.5`. Nothing for any other text.
std::optional<Tick> tick_in(const Session& session, std::string_view text);
/// The entity's look, if it is in the scene, and its id.
std::string entity_text(const Session& session, Entity entity);
/// The file, the tick, the play state and the selection.
std::string window_title(const Session& session);

}  // namespace lockstep::viewer
