#pragma once

/// Elements and events as Lua values; docs/reference/scripting.md gives the forms.

#include <lockstep/sim/math/vector.hpp>

#include "lua.hpp"
#include "record.hpp"

namespace lockstep::script {

void push_field(lua_State* lua, const Record& record, const Place& place);
/// A table changes only the fields that it names. Throws `Error` on a value that does not fit.
void assign_field(lua_State* lua, int index, Record& record, const Place& place);

void push_vector(lua_State* lua, Vec3 vector);
/// From `{1, 2}` or `{x = 1, y = 2}`; `z` is optional.
Vec3 vector_at(lua_State* lua, int index);

}  // namespace lockstep::script
