#pragma once

#include <lockstep/present/sfml/versions.hpp>

namespace lockstep::gui {

/// Tells Dear ImGui about SFML's keys and clipboard.
void set_up_input();

/// Hands over an event. Returns whether Dear ImGui needs a frame to see it before it gets another.
bool feed_input(const present::WindowEvent& event);

}  // namespace lockstep::gui
