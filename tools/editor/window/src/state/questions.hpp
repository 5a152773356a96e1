#pragma once

/// The commands that need a name or a choice first.

#include "state/session.hpp"

namespace lockstep::editor {

void ask_for_level(Session& session);
void ask_for_new_level(Session& session);
void ask_for_new_resource(Session& session);
/// For the resource of the Entity tab.
void ask_for_element(Session& session);
void ask_what_to_place(Session& session);
/// Selects an entity by its name.
void ask_what_to_find(Session& session);
/// From the selected entity, step by step.
void ask_for_wire(Session& session);
void ask_for_case(Session& session);
/// Offers a file's text for mending.
void ask_for_text(Session& session, const Problem& problem);

/// Those of `choices` that contain `typed`, whatever the case, with an exact match first.
std::vector<std::string> narrowed(const std::vector<std::string>& choices, const std::string& typed);

}  // namespace lockstep::editor
