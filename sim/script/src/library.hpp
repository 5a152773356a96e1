#pragma once

/// What scripts have in place of Lua's standard library, none of which is loaded.
/// Each function adds to the table of globals, which is on top of the stack.

#include "lua.hpp"

namespace lockstep::script {

/// The most values that `...` or `table.unpack` may give.
constexpr int most_values = 250;

/// Boxes, and the marks that guarded source refers to. It comes first.
void open_operators(lua_State* lua);
/// `type`, `tostring`, `tonumber`, `error`, `assert`, `select`, `fixed` and `math`.
void open_basics(lua_State* lua);
/// `pairs`, `ipairs`, `next` and `table`.
void open_tables(lua_State* lua);
/// `string`, and the methods of strings.
void open_strings(lua_State* lua);

}  // namespace lockstep::script
