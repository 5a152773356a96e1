#include "values.hpp"

#include <algorithm>
#include <bit>
#include <new>

#include <lockstep/sim/math/text.hpp>

namespace lockstep::script {
namespace {

constexpr std::size_t bytes_per_instruction = 8;

const Box& box_at(lua_State* lua, int index) { return *static_cast<const Box*>(lua_touserdata(lua, index)); }

void push_interned(lua_State* lua, const char* cache, lua_Integer key, const Box& box) {
    lua_getfield(lua, LUA_REGISTRYINDEX, cache);
    if (lua_rawgeti(lua, -1, key) == LUA_TNIL) {
        lua_pop(lua, 1);
        push_box(lua, box);
        lua_pushvalue(lua, -1);
        lua_rawseti(lua, -3, key);
    }
    lua_remove(lua, -2);
}

struct Pusher {
    lua_State* lua;

    void operator()(std::monostate /*nil*/) const { lua_pushnil(lua); }
    void operator()(bool value) const { lua_pushboolean(lua, value ? 1 : 0); }
    void operator()(std::int64_t value) const { lua_pushinteger(lua, value); }
    void operator()(const std::string& value) const { push_text(lua, value); }
    void operator()(Fixed value) const { push_interned(lua, "numbers", value.raw(), {.number = value}); }
    void operator()(Entity value) const {
        if (!value) return lua_pushnil(lua);
        const auto key = static_cast<lua_Integer>(std::uint64_t{value.generation} << 32 | value.index);
        push_interned(lua, "entities", key, {.sort = Box::Sort::entity, .entity = value});
    }
};

}  // namespace

void open_boxes(lua_State* lua) {
    // The caches are weak, which no script can tell: a box goes only when nothing could be compared with it.
    for (const char* cache : {"numbers", "entities"}) {
        lua_newtable(lua);
        lua_newtable(lua);
        lua_pushliteral(lua, "v");
        lua_setfield(lua, -2, "__mode");
        lua_setmetatable(lua, -2);
        lua_setfield(lua, LUA_REGISTRYINDEX, cache);
    }
    luaL_newmetatable(lua, "fixed or entity");
}

void push_box(lua_State* lua, const Box& box) {
    new (lua_newuserdatauv(lua, sizeof(Box), 1)) Box(box);
    luaL_setmetatable(lua, "fixed or entity");
}

bool is_box(lua_State* lua, int index, Box::Sort sort) {
    return lua_type(lua, index) == LUA_TUSERDATA && box_at(lua, index).sort == sort;
}

void push(lua_State* lua, const ScriptValue& value) {
    luaL_checkstack(lua, LUA_MINSTACK, nullptr);
    charge(lua, 1);
    std::visit(Pusher{lua}, value);
}

void check_text_length(lua_State* lua, std::uint64_t bytes) {
    const std::uint32_t limit = Interpreter::of(lua).limits().string_bytes;
    if (bytes > limit) throw Error("a string may be at most " + std::to_string(limit) + " bytes long");
}

void push_text(lua_State* lua, std::string_view text) {
    check_text_length(lua, text.size());
    charge(lua, text.size() / bytes_per_instruction);
    lua_pushlstring(lua, text.data(), text.size());
}

std::string type_name(lua_State* lua, int index) {
    if (is_box(lua, index, Box::Sort::fixed)) return "fixed";
    if (is_box(lua, index, Box::Sort::entity)) return "entity";
    return lua_isnone(lua, index) ? "nil" : luaL_typename(lua, index);
}

void wrong_type(lua_State* lua, int index, std::string_view expected) {
    throw Error("expected " + std::string(expected) + ", got " + type_name(lua, index));
}

std::optional<ScriptValue> scalar_at(lua_State* lua, int index) {
    if (lua_isnoneornil(lua, index)) return ScriptValue();
    if (lua_isboolean(lua, index)) return boolean_at(lua, index);
    if (lua_isinteger(lua, index) != 0) return integer_at(lua, index);
    if (lua_type(lua, index) == LUA_TSTRING) return std::string(text_at(lua, index));
    if (is_box(lua, index, Box::Sort::fixed)) return box_at(lua, index).number;
    if (is_box(lua, index, Box::Sort::entity)) return box_at(lua, index).entity;
    return std::nullopt;
}

bool boolean_at(lua_State* lua, int index) {
    if (!lua_isboolean(lua, index)) wrong_type(lua, index, "true or false");
    return lua_toboolean(lua, index) != 0;
}

std::int64_t integer_at(lua_State* lua, int index, std::int64_t low, std::int64_t high) {
    if (is_box(lua, index, Box::Sort::fixed))
        throw Error("expected an integer, got fixed; divide with //, or use math.floor");
    if (lua_isinteger(lua, index) == 0) wrong_type(lua, index, "an integer");
    const std::int64_t value = lua_tointeger(lua, index);
    if (value < low || value > high)
        throw Error(std::to_string(value) + " is outside the range " + std::to_string(low) + " to " +
                    std::to_string(high));
    return value;
}

Fixed fixed_at(lua_State* lua, int index) { return fixed_from_steps(steps_at(lua, index)); }

std::int64_t steps_at(lua_State* lua, int index) {
    if (is_box(lua, index, Box::Sort::fixed)) return box_at(lua, index).number.raw();
    if (lua_isinteger(lua, index) == 0) wrong_type(lua, index, "a number");
    return integer_at(lua, index, -(1 << 30), 1 << 30) * Fixed::raw_one;
}

Fixed fixed_from_steps(std::int64_t steps) {
    if (steps < INT32_MIN || steps > INT32_MAX)
        throw Error("a fixed number must be from -32768 to just under 32768");
    return Fixed::from_raw(static_cast<std::int32_t>(steps));
}

std::string_view text_at(lua_State* lua, int index) {
    if (lua_type(lua, index) != LUA_TSTRING) wrong_type(lua, index, "a string");
    std::size_t size = 0;
    const char* text = lua_tolstring(lua, index, &size);
    charge(lua, size / bytes_per_instruction);
    return {text, size};
}

Entity entity_at(lua_State* lua, int index) {
    if (lua_isnoneornil(lua, index)) return {};
    if (!is_box(lua, index, Box::Sort::entity)) wrong_type(lua, index, "an entity");
    return box_at(lua, index).entity;
}

std::string display(lua_State* lua, int index) {
    if (lua_type(lua, index) == LUA_TSTRING) return std::string(text_at(lua, index));
    if (lua_isboolean(lua, index)) return boolean_at(lua, index) ? "true" : "false";
    if (lua_isinteger(lua, index) != 0) return std::to_string(integer_at(lua, index));
    if (is_box(lua, index, Box::Sort::fixed)) return to_string(fixed_at(lua, index));
    if (is_box(lua, index, Box::Sort::entity)) return "#" + std::to_string(entity_at(lua, index).index);
    return type_name(lua, index);
}

bool is_less(lua_State* lua, int left, int right) {
    if (lua_type(lua, left) == LUA_TSTRING) return text_at(lua, left) < text_at(lua, right);
    if (is_box(lua, left, Box::Sort::entity)) return entity_at(lua, left) < entity_at(lua, right);
    if (lua_isinteger(lua, left) != 0 && lua_isinteger(lua, right) != 0)
        return integer_at(lua, left) < integer_at(lua, right);
    const std::int64_t steps = steps_at(lua, left);
    return steps < steps_at(lua, right);
}

void check_table(lua_State* lua, int index) {
    if (!lua_istable(lua, index)) wrong_type(lua, index, "a table");
}

std::vector<ScriptValue> keys_of(lua_State* lua, int table) {
    check_table(lua, table);
    luaL_checkstack(lua, LUA_MINSTACK, nullptr);
    // A frozen table keeps its contents in its `__index`.
    if (luaL_getmetafield(lua, table, "__index") == LUA_TNIL) lua_pushvalue(lua, table);
    std::vector<ScriptValue> keys;
    for (lua_pushnil(lua); lua_next(lua, -2) != 0; lua_pop(lua, 1)) {
        std::optional<ScriptValue> key = scalar_at(lua, -2);
        if (!key)
            throw Error(
                "a table whose keys are tables or functions has no order, so it cannot be listed or stored");
        keys.push_back(std::move(*key));
    }
    lua_pop(lua, 1);
    const std::uint64_t count = keys.size();
    charge(lua, count * static_cast<std::uint64_t>(std::bit_width(count)));
    std::stable_sort(keys.begin(), keys.end());
    return keys;
}

std::int64_t length_of(lua_State* lua, int table) {
    check_table(lua, table);
    const auto holds = [&](std::int64_t key) {
        const bool found = push_item(lua, table, key);
        lua_pop(lua, 1);
        return found;
    };
    std::int64_t present = 0;
    std::int64_t absent = 1;
    for (; absent <= INT32_MAX && holds(absent); absent *= 2) present = absent;
    while (absent - present > 1) {
        const std::int64_t middle = (present + absent) / 2;
        (holds(middle) ? present : absent) = middle;
    }
    return present;
}

bool push_item(lua_State* lua, int table, const ScriptValue& key) {
    table = lua_absindex(lua, table);
    push(lua, key);
    return lua_gettable(lua, table) != LUA_TNIL;
}

}  // namespace lockstep::script
