#pragma once

#include <span>

#include <lockstep/present/sfml/versions.hpp>

#include "state/session.hpp"

namespace lockstep::editor {

struct Shortcut {
    /// As a menu shows it. "Ctrl" and "Shift" in it must be held.
    const char* text;
    present::Key key;
};

/// One entry of a menu, with its key.
struct Action {
    const char* menu;
    const char* label;
    Shortcut shortcut;
    void (*run)(Session&);
    /// Null for always.
    bool (*enabled)(const Session&) = nullptr;
    /// Null unless it has a tick.
    bool (*checked)(const Session&) = nullptr;
};

/// In the order of the menus.
std::span<const Action> all_actions();
/// Runs the action that has this key, or presses the open question's button.
void press_key(Session& session, const present::KeyStroke& key);

}  // namespace lockstep::editor
