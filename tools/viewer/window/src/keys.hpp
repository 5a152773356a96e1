#pragma once

#include <span>

#include <lockstep/present/sfml/versions.hpp>

#include "session.hpp"

namespace lockstep::viewer {

/// One row of the table that both the keyboard and the help come from.
struct Shortcut {
    present::Key key;
    /// "Ctrl" in it must be held.
    const char* name;
    const char* help;
    void (*run)(Session&);
};

std::span<const Shortcut> shortcuts();

/// Acts on a key that no text box wants.
void press_key(Session& session, const present::KeyStroke& key);

}  // namespace lockstep::viewer
