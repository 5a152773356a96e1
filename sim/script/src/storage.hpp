#pragma once

#include "interpreter.hpp"
#include "memory.hpp"

namespace lockstep::script {

/// Copies a value, with `root` at the start of each path. Throws `Error` on what cannot be stored.
Stored store(lua_State* lua, int index, const std::string& root);
/// Pushes a copy of what was stored. Throws `Error` on text that `store` does not write.
void push_stored(lua_State* lua, const Stored& stored, std::string_view root);
/// Charges for each entry, and throws `Error` past `ScriptLimits::stored_bytes`.
void check_stored_size(lua_State* lua, const Memory& memory);

}  // namespace lockstep::script
