#pragma once

// Debian gives its C++ build of Lua C linkage in luaconf.h. A build from Lua's own sources has C++ linkage.
#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>

static_assert(LUA_VERSION_NUM == 504 && sizeof(lua_Integer) == 8,
              "scripts need Lua 5.4 with 64-bit integers");
