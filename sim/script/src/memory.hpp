#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include <lockstep/sim/base/name.hpp>
#include <lockstep/sim/base/types.hpp>
#include <lockstep/sim/scene.hpp>

namespace lockstep::script {

/// A Lua value as text, by path: `state.squad[1].name` is `"Ramirez"`. Empty for `nil`.
using Stored = std::map<std::string, std::string>;

struct Timer {
    Tick due = 0;
    std::string function;
    Stored argument;
    LOCKSTEP_FIELDS(due, function, argument)
};

struct HudEntry {
    SceneNumber value;
    std::string text;
    LOCKSTEP_FIELDS(value, text)
};

/// All that a script remembers. It is the global `script`.
struct Memory {
    Stored values;
    /// In the order in which they will run.
    std::vector<Timer> timers;
    std::map<std::string, HudEntry> hud;
    /// The text of each `Name` that the script made up as it ran, which a fresh process would not know.
    std::map<Name, std::string> names;
    LOCKSTEP_FIELDS(values, timers, hud, names)
};

/// What each entry counts for in `ScriptLimits::stored_bytes`, beside its text.
constexpr std::uint64_t stored_entry_bytes = 16;

}  // namespace lockstep::script
