#include <lockstep/sim/base/number_in.hpp>
#include <lockstep/sim/math/text.hpp>

#include "library.hpp"
#include "values.hpp"

namespace lockstep::script {
namespace {

int basic_type(lua_State* lua) { return result(lua, type_name(lua, 1)); }
int basic_tostring(lua_State* lua) { return result(lua, display(lua, 1)); }
int basic_error(lua_State* lua) { throw Error(display(lua, 1)); }

int basic_assert(lua_State* lua) {
    if (lua_toboolean(lua, 1) == 0)
        throw Error(lua_isnoneornil(lua, 2) ? "assertion failed" : display(lua, 2));
    return lua_gettop(lua);
}

int basic_select(lua_State* lua) {
    const int count = lua_gettop(lua) - 1;
    if (lua_type(lua, 1) == LUA_TSTRING && text_at(lua, 1) == "#") return result(lua, std::int64_t{count});
    const auto first = static_cast<int>(integer_at(lua, 1, -count, INT32_MAX));
    if (first == 0) throw Error("select counts from 1");
    return first < 0 ? -first : std::max(0, count - first + 1);
}

int basic_tonumber(lua_State* lua) {
    if (lua_isinteger(lua, 1) != 0 || is_box(lua, 1, Box::Sort::fixed))
        return result(lua, *scalar_at(lua, 1));
    if (lua_type(lua, 1) != LUA_TSTRING) return result(lua, {});
    const std::string_view text = text_at(lua, 1);
    if (const auto whole = loading::number_in<std::int64_t>(text)) return result(lua, *whole);
    const std::optional<Fixed> number = parse_fixed(text);
    return result(lua, number ? ScriptValue(*number) : ScriptValue());
}

int basic_fixed(lua_State* lua) {
    if (lua_type(lua, 1) != LUA_TSTRING) return result(lua, fixed_at(lua, 1));
    const std::optional<Fixed> number = parse_fixed(text_at(lua, 1));
    if (!number) throw Error("'" + display(lua, 1) + "' is not a decimal from -32768 to just under 32768");
    return result(lua, *number);
}

template <bool Largest>
int math_extreme(lua_State* lua) {
    luaL_checkany(lua, 1);
    int best = 1;
    for (int index = 2; index <= lua_gettop(lua); ++index) {
        charge(lua, 1);
        if (Largest ? is_less(lua, best, index) : is_less(lua, index, best)) best = index;
    }
    lua_settop(lua, best);
    return 1;
}

int math_abs(lua_State* lua) {
    lua_settop(lua, 1);
    lua_pushinteger(lua, 0);
    const bool below_zero = is_less(lua, 1, 2);
    lua_settop(lua, 1);
    if (below_zero) lua_arith(lua, LUA_OPUNM);
    return 1;
}

template <std::int32_t (*Round)(Fixed)>
int math_round(lua_State* lua) {
    return result(lua,
                  lua_isinteger(lua, 1) != 0 ? integer_at(lua, 1) : std::int64_t{Round(fixed_at(lua, 1))});
}

int math_sqrt(lua_State* lua) {
    if (fixed_at(lua, 1) < 0) throw Error("a negative number has no square root");
    return result(lua, sqrt(fixed_at(lua, 1)));
}

template <Fixed (*Function)(Angle)>
int math_of_degrees(lua_State* lua) {
    return result(lua, Function(Angle::from_degrees(fixed_at(lua, 1))));
}

int math_atan(lua_State* lua) {
    const Fixed y = fixed_at(lua, 1);
    return result(lua, atan2(y, fixed_at(lua, 2)).degrees());
}

}  // namespace

void open_basics(lua_State* lua) {
    add_functions(lua, {{"type", native<basic_type>},
                        {"tostring", native<basic_tostring>},
                        {"tonumber", native<basic_tonumber>},
                        {"error", native<basic_error>},
                        {"assert", native<basic_assert>},
                        {"select", native<basic_select>},
                        {"fixed", native<basic_fixed>}});
    lua_newtable(lua);
    add_functions(lua, {{"min", native<math_extreme<false>>},
                        {"max", native<math_extreme<true>>},
                        {"abs", native<math_abs>},
                        {"floor", native<math_round<floor_to_int>>},
                        {"ceil", native<math_round<ceil_to_int>>},
                        {"sqrt", native<math_sqrt>},
                        {"sin_degrees", native<math_of_degrees<sin>>},
                        {"cos_degrees", native<math_of_degrees<cos>>},
                        {"atan_degrees", native<math_atan>}});
    lua_setfield(lua, -2, "math");
}

}  // namespace lockstep::script
