#include "freeze.hpp"

#include <set>

#include "values.hpp"

namespace lockstep::script {
namespace {

int refuse_write(lua_State* lua) {
    lua_pushglobaltable(lua);
    const std::string key = display(lua, 2);
    if (lua_rawequal(lua, 1, -1) != 0)
        throw Error("cannot set the global '" + key + "'; make it local, or remember it in `state`");
    throw Error("cannot set '" + key +
                "' in a table of the top level, which is constant; remember it in `state`");
}

/// Its tables are at the top of the stack for as long as it lives.
class Freezer {
public:
    explicit Freezer(lua_State* lua) : lua_(lua), pending_(lua_gettop(lua) + 1), captured_(pending_ + 1) {
        lua_newtable(lua);
        lua_newtable(lua);
        lua_pushvalue(lua, -1);
        lua_setfield(lua, LUA_REGISTRYINDEX, "captured");
    }

    /// Pops a value, and queues it if it can lead to others.
    void reach() {
        if ((lua_istable(lua_, -1) || lua_isfunction(lua_, -1)) &&
            seen_.insert(lua_topointer(lua_, -1)).second) {
            lua_rawseti(lua_, pending_, ++pending_count_);
        } else {
            lua_pop(lua_, 1);
        }
    }

    void finish() {
        while (pending_count_ > 0) {
            const bool is_table = lua_rawgeti(lua_, pending_, pending_count_--) == LUA_TTABLE;
            is_table ? freeze_table(captured_ + 1) : note_captured(captured_ + 1);
            lua_settop(lua_, captured_);
        }
        lua_pop(lua_, 2);
    }

private:
    void freeze_table(int table) {
        const int contents = table + 1;
        lua_newtable(lua_);
        if (lua_getmetatable(lua_, table) != 0) lua_setmetatable(lua_, contents);
        for (lua_pushnil(lua_); lua_next(lua_, table) != 0;) {
            lua_pushvalue(lua_, -2);
            lua_pushvalue(lua_, -2);
            lua_rawset(lua_, contents);
            reach();
            lua_pushvalue(lua_, -1);
            reach();
            lua_pushvalue(lua_, -1);
            lua_pushnil(lua_);
            lua_rawset(lua_, table);
        }
        lua_newtable(lua_);
        lua_pushvalue(lua_, contents);
        lua_setfield(lua_, -2, "__index");
        add_functions(lua_, {{"__newindex", native<refuse_write>}});
        lua_setmetatable(lua_, table);
    }

    /// Appends the function, the upvalue's number and its value.
    void note_captured(int function) {
        for (int upvalue = 1; lua_getupvalue(lua_, function, upvalue) != nullptr; ++upvalue) {
            if (variables_.insert(lua_upvalueid(lua_, function, upvalue)).second) {
                lua_pushvalue(lua_, function);
                lua_rawseti(lua_, captured_, ++captured_count_);
                lua_pushinteger(lua_, upvalue);
                lua_rawseti(lua_, captured_, ++captured_count_);
                lua_pushvalue(lua_, -1);
                lua_rawseti(lua_, captured_, ++captured_count_);
            }
            reach();
        }
    }

    lua_State* lua_;
    int pending_;
    int captured_;
    lua_Integer pending_count_ = 0;
    lua_Integer captured_count_ = 0;
    std::set<const void*> seen_;
    std::set<const void*> variables_;
};

}  // namespace

void freeze(lua_State* lua) {
    Freezer freezer(lua);
    lua_pushglobaltable(lua);
    freezer.reach();
    lua_pushliteral(lua, "");
    luaL_getmetafield(lua, -1, "__index");
    freezer.reach();
    lua_pop(lua, 1);
    freezer.finish();
}

void check_captured(lua_State* lua) {
    lua_getfield(lua, LUA_REGISTRYINDEX, "captured");
    const int captured = lua_gettop(lua);
    // The list is in no fixed order, so the message names the first by the alphabet.
    std::set<std::string> changed;
    for (lua_Integer at = 1; lua_rawgeti(lua, captured, at) != LUA_TNIL; at += 3) {
        charge(lua, 1);
        lua_rawgeti(lua, captured, at + 1);
        const char* name = lua_getupvalue(lua, captured + 1, static_cast<int>(lua_tointeger(lua, -1)));
        lua_rawgeti(lua, captured, at + 2);
        if (lua_rawequal(lua, -1, -2) == 0) changed.emplace(*name != '\0' ? name : "an iterator");
        lua_settop(lua, captured);
    }
    lua_settop(lua, captured - 1);
    if (!changed.empty())
        throw Error("this callback changed '" + *changed.begin() +
                    "', a local of the top level; remember it in `state`");
}

}  // namespace lockstep::script
