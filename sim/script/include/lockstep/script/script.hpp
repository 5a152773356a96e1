#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <variant>

#include <lockstep/sim/base/entity.hpp>
#include <lockstep/sim/math/fixed.hpp>

namespace lockstep {

class Rules;
class World;

/// A value that passes between a script and a game's own function; `std::monostate` is `nil`.
using ScriptValue = std::variant<std::monostate, bool, std::int64_t, Fixed, std::string, Entity>;

/// A game's own function for scripts. It throws `Error` on bad arguments, and keeps nothing outside the
/// world.
using ScriptFunction = std::function<ScriptValue(World&, std::span<const ScriptValue> arguments)>;

/// What a script may use. Going past a limit throws `Error`, which no script can catch.
struct ScriptLimits {
    /// In one callback: Lua instructions, and the work of the functions that they call.
    std::uint32_t instructions = 1'000'000;
    /// In all the callbacks of one tick.
    std::uint32_t instructions_per_tick = 20'000'000;
    /// Entities spawned in one tick.
    std::uint32_t spawns_per_tick = 10'000;
    /// Events sent or shown in one tick.
    std::uint32_t events_per_tick = 10'000;
    /// `state`, timers and HUD values together: 16 bytes for each entry, and the length of its key and text.
    std::uint32_t stored_bytes = 256 * 1024;
    /// The length of any one string.
    std::uint32_t string_bytes = 4096;
    /// A backstop on the interpreter's memory. Unlike the others, it is not reached at the same point on
    /// every platform.
    std::size_t memory_bytes = std::size_t{256} << 20;
};

struct ScriptOptions {
    ScriptLimits limits;
    /// Global functions to add, by name.
    std::map<std::string, ScriptFunction> functions;
};

/// Runs the level's Lua `script`, if it has one. Call it last, so that `start()` sees the level's entities.
/// See docs/reference/scripting.md.
void add_scripts(Rules& rules, ScriptOptions options = {});

}  // namespace lockstep
