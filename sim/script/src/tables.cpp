#include <algorithm>

#include "library.hpp"
#include "values.hpp"

namespace lockstep::script {
namespace {

/// Its upvalues are the table, its keys in order, and how many of them were visited.
int step_pairs(lua_State* lua) {
    for (lua_Integer at = lua_tointeger(lua, lua_upvalueindex(3)) + 1;; ++at) {
        lua_settop(lua, 0);
        if (!push_item(lua, lua_upvalueindex(2), std::int64_t{at})) return 1;
        lua_pushvalue(lua, 1);
        if (lua_gettable(lua, lua_upvalueindex(1)) == LUA_TNIL) continue;
        lua_pushinteger(lua, at);
        lua_replace(lua, lua_upvalueindex(3));
        return 2;
    }
}

int table_pairs(lua_State* lua) {
    lua_settop(lua, 1);
    const std::vector<ScriptValue> keys = keys_of(lua, 1);
    lua_newtable(lua);
    lua_Integer count = 0;
    for (const ScriptValue& key : keys) {
        push(lua, key);
        lua_rawseti(lua, 2, ++count);
    }
    lua_pushinteger(lua, 0);
    lua_pushcclosure(lua, native<step_pairs>, 3);
    return 1;
}

int table_next(lua_State* lua) {
    const std::vector<ScriptValue> keys = keys_of(lua, 1);
    const std::optional<ScriptValue> last = scalar_at(lua, 2);
    if (!last) wrong_type(lua, 2, "a key of the table");
    const auto next = std::upper_bound(keys.begin(), keys.end(), *last);
    if (next == keys.end()) return result(lua, {});
    push(lua, *next);
    push_item(lua, 1, *next);
    return 2;
}

int step_ipairs(lua_State* lua) {
    const std::int64_t next = integer_at(lua, 2, 0, INT32_MAX) + 1;
    push(lua, next);
    return push_item(lua, 1, next) ? 2 : 1;
}

int table_ipairs(lua_State* lua) {
    check_table(lua, 1);
    lua_pushcfunction(lua, native<step_ipairs>);
    lua_pushvalue(lua, 1);
    lua_pushinteger(lua, 0);
    return 3;
}

void copy_item(lua_State* lua, std::int64_t from, std::int64_t to) {
    push_item(lua, 1, from);
    lua_seti(lua, 1, to);
}

int table_insert(lua_State* lua) {
    luaL_checkany(lua, 2);
    const std::int64_t end = length_of(lua, 1) + 1;
    const std::int64_t place = lua_gettop(lua) > 2 ? integer_at(lua, 2, 1, end) : end;
    for (std::int64_t at = end; at > place; --at) copy_item(lua, at - 1, at);
    lua_seti(lua, 1, place);
    return 0;
}

int table_remove(lua_State* lua) {
    const std::int64_t length = length_of(lua, 1);
    if (length == 0) return result(lua, {});
    std::int64_t at = lua_isnoneornil(lua, 2) ? length : integer_at(lua, 2, 1, length);
    push_item(lua, 1, at);
    for (; at < length; ++at) copy_item(lua, at + 1, at);
    lua_pushnil(lua);
    lua_seti(lua, 1, length);
    return 1;
}

/// The optional first and last index, given from argument `index` on.
std::pair<std::int64_t, std::int64_t> span_at(lua_State* lua, int index) {
    const auto bound = [&](int at, std::int64_t otherwise) {
        return lua_isnoneornil(lua, at) ? otherwise : integer_at(lua, at, INT32_MIN, INT32_MAX);
    };
    return {bound(index, 1), bound(index + 1, length_of(lua, 1))};
}

int table_concat(lua_State* lua) {
    const std::string_view separator = lua_isnoneornil(lua, 2) ? "" : text_at(lua, 2);
    const auto [first, last] = span_at(lua, 3);
    std::string text;
    for (std::int64_t at = first; at <= last; ++at) {
        if (!push_item(lua, 1, at)) wrong_type(lua, -1, "a value to join");
        if (at > first) text += separator;
        text += display(lua, -1);
        lua_pop(lua, 1);
        check_text_length(lua, text.size());
    }
    return result(lua, text);
}

int table_unpack(lua_State* lua) {
    const auto [first, last] = span_at(lua, 2);
    if (last - first >= most_values)
        throw Error("table.unpack gives at most " + std::to_string(most_values) + " values");
    int count = 0;
    for (std::int64_t at = first; at <= last; ++at, ++count) push_item(lua, 1, at);
    return count;
}

// The stack while sorting: the table, the order or nil, the runs to merge, the merged runs.
constexpr int runs_slot = 3;
constexpr int merged_slot = 4;

bool sorts_before(lua_State* lua, std::int64_t first, std::int64_t second) {
    lua_pushvalue(lua, 2);
    push_item(lua, runs_slot, first);
    push_item(lua, runs_slot, second);
    if (!lua_isnil(lua, 2)) lua_call(lua, 2, 1);
    const bool before = lua_isnil(lua, 2) ? is_less(lua, -2, -1) : lua_toboolean(lua, -1) != 0;
    lua_settop(lua, merged_slot);
    return before;
}

void merge_runs(lua_State* lua, std::int64_t begin, std::int64_t middle, std::int64_t end) {
    std::int64_t left = begin;
    std::int64_t right = middle;
    for (std::int64_t out = begin; out < end; ++out) {
        const bool take_right = left == middle || (right < end && sorts_before(lua, right, left));
        push_item(lua, runs_slot, take_right ? right++ : left++);
        lua_rawseti(lua, merged_slot, out);
    }
}

/// The script sees every comparison, so the sequence of them cannot be left to `std::stable_sort`.
int table_sort(lua_State* lua) {
    const std::int64_t end = length_of(lua, 1) + 1;
    lua_settop(lua, 2);
    lua_pushvalue(lua, 1);
    for (std::int64_t run = 1; run < end - 1; run *= 2) {
        lua_newtable(lua);
        for (std::int64_t begin = 1; begin < end; begin += 2 * run)
            merge_runs(lua, begin, std::min(begin + run, end), std::min(begin + 2 * run, end));
        lua_replace(lua, runs_slot);
    }
    for (std::int64_t at = 1; at < end; ++at) {
        push_item(lua, runs_slot, at);
        lua_seti(lua, 1, at);
    }
    return 0;
}

}  // namespace

void open_tables(lua_State* lua) {
    add_functions(
        lua,
        {{"pairs", native<table_pairs>}, {"ipairs", native<table_ipairs>}, {"next", native<table_next>}});
    lua_newtable(lua);
    add_functions(lua, {{"insert", native<table_insert>},
                        {"remove", native<table_remove>},
                        {"concat", native<table_concat>},
                        {"unpack", native<table_unpack>},
                        {"sort", native<table_sort>}});
    lua_setfield(lua, -2, "table");
}

}  // namespace lockstep::script
