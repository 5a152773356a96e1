#pragma once

#include <SFML/Window/Event.hpp>

namespace lockstep::gui {

/// Tells Dear ImGui about SFML's keys and clipboard.
void set_up_input();

/// Hands over an event. Returns whether Dear ImGui needs a frame to see it before it gets another.
bool feed_input(const sf::Event& event);

}  // namespace lockstep::gui
