#pragma once

#include <span>

#include "session.hpp"

namespace lockstep::viewer {

/// One row of the table that both the keyboard and the help come from.
struct Shortcut {
    sf::Keyboard::Key key;
    const char* name;
    const char* help;
    void (*run)(Session&);
};

std::span<const Shortcut> shortcuts();

/// Acts on a key that no text box wants.
void press_key(Session& session, const sf::Event::KeyEvent& key);

}  // namespace lockstep::viewer
