#pragma once

#include "lua.hpp"

namespace lockstep::script {

/// Makes every table that the globals or the methods of strings lead to refuse writes, and notes the value of
/// every variable that a function among them has captured. A frozen table is empty: its `__index` is a table
/// with its contents and its former metatable.
void freeze(lua_State* lua);

/// Throws `Error` if one of the captured variables has changed. Lua has no way to refuse the write itself.
void check_captured(lua_State* lua);

}  // namespace lockstep::script
