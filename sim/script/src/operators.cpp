// The metamethods of boxes: arithmetic on `Fixed`, and the operators that guard.hpp sends here.

#include "library.hpp"
#include "values.hpp"

namespace lockstep::script {
namespace {

/// Gives a box that holds the left side of an operator, so that the right side also reaches a metamethod.
int hold_left(lua_State* lua, Box::Sort sort) {
    push_box(lua, {.sort = sort});
    lua_pushvalue(lua, 1);
    lua_setiuservalue(lua, -2, 1);
    return 1;
}

void release_operand(lua_State* lua, int side) {
    lua_getiuservalue(lua, side, 1);
    lua_replace(lua, side);
}

/// Calls `Operator` once both of its real operands are at hand.
template <lua_CFunction Operator>
int binary(lua_State* lua) {
    if (is_box(lua, 2, Box::Sort::pair)) return hold_left(lua, Box::Sort::operand);
    if (is_box(lua, 2, Box::Sort::order)) {
        if (lua_type(lua, 1) == LUA_TSTRING) return hold_left(lua, Box::Sort::operand);
        lua_settop(lua, 1);
        return 1;
    }
    for (const int side : {1, 2}) {
        if (is_box(lua, side, Box::Sort::operand)) release_operand(lua, side);
    }
    return Operator(lua);
}

int unary(lua_State* lua) {
    if (is_box(lua, 1, Box::Sort::whole)) return result(lua, integer_at(lua, 2));
    if (lua_type(lua, 2) == LUA_TSTRING) return result(lua, static_cast<std::int64_t>(lua_rawlen(lua, 2)));
    return result(lua, length_of(lua, 2));
}

template <std::int64_t (*Operation)(std::int64_t, std::int64_t)>
int arithmetic(lua_State* lua) {
    const std::int64_t left = steps_at(lua, 1);
    return result(lua, fixed_from_steps(Operation(left, steps_at(lua, 2))));
}

std::int64_t divisor(std::int64_t steps) {
    if (steps == 0) throw Error("division by zero");
    return steps;
}

std::int64_t sum(std::int64_t a, std::int64_t b) { return a + b; }
std::int64_t difference(std::int64_t a, std::int64_t b) { return a - b; }
std::int64_t negative(std::int64_t a, std::int64_t /*again*/) { return -a; }
std::int64_t quotient(std::int64_t a, std::int64_t b) {
    return detail::divide_rounded(a * Fixed::raw_one, divisor(b));
}
/// With the sign of the divisor, as for Lua's integers.
std::int64_t modulo(std::int64_t a, std::int64_t b) { return (a % divisor(b) + b) % b; }
std::int64_t floor_quotient(std::int64_t a, std::int64_t b) {
    return (a - modulo(a, b)) / b * Fixed::raw_one;
}

std::int64_t product(std::int64_t a, std::int64_t b) {
    // An integer may be too large to multiply in steps.
    if (a % Fixed::raw_one == 0) return a / Fixed::raw_one * b;
    if (b % Fixed::raw_one == 0) return b / Fixed::raw_one * a;
    return detail::shift_rounded(a * b, Fixed::fraction_bits);
}

template <int Operation>
int bitwise(lua_State* lua) {
    integer_at(lua, 1);
    integer_at(lua, 2);
    lua_arith(lua, Operation);
    return 1;
}

int less_than(lua_State* lua) { return result(lua, is_less(lua, 1, 2)); }
int at_most(lua_State* lua) { return result(lua, !is_less(lua, 2, 1)); }

int concatenate(lua_State* lua) {
    std::string text;
    for (const int side : {1, 2}) {
        if (lua_isnil(lua, side) || lua_isboolean(lua, side) || lua_istable(lua, side) ||
            lua_isfunction(lua, side))
            wrong_type(lua, side, "a string or a number to join");
        text += display(lua, side);
    }
    return result(lua, text);
}

int shift_or_join(lua_State* lua) {
    if (is_box(lua, 2, Box::Sort::join)) return hold_left(lua, Box::Sort::prefix);
    if (!is_box(lua, 1, Box::Sort::prefix)) return binary<bitwise<LUA_OPSHL>>(lua);
    release_operand(lua, 1);
    return concatenate(lua);
}

/// Returns the value at `index`, and for a whole `Fixed` its integer. Lua compares values and keys of
/// different types as unequal without asking, so both sides are brought to this one form first.
int plain_value(lua_State* lua, int index) {
    if (is_box(lua, index, Box::Sort::fixed)) {
        const std::int32_t raw = fixed_at(lua, index).raw();
        if (raw % Fixed::raw_one == 0) {
            lua_pushinteger(lua, raw / Fixed::raw_one);
            return 1;
        }
    }
    lua_pushvalue(lua, index);
    return 1;
}

int plain_key(lua_State* lua) { return plain_value(lua, 1); }

/// The marks of `==` are not charged, since a comparison is one instruction of the script as it was written.
int or_or_compare(lua_State* lua) {
    if (is_box(lua, 1, Box::Sort::same)) return plain_value(lua, 2);
    if (is_box(lua, 2, Box::Sort::same)) return plain_value(lua, 1);
    return native<binary<bitwise<LUA_OPBOR>>>(lua);
}

int counted_values(lua_State* lua) {
    const int count = lua_gettop(lua);
    if (count > most_values) throw Error("'...' may hold at most " + std::to_string(most_values) + " values");
    charge(lua, count);
    return count;
}

}  // namespace

void open_operators(lua_State* lua) {
    open_boxes(lua);
    add_functions(lua, {{"__add", native<arithmetic<sum>>},
                        {"__sub", native<arithmetic<difference>>},
                        {"__unm", native<arithmetic<negative>>},
                        {"__mul", native<arithmetic<product>>},
                        {"__mod", native<arithmetic<modulo>>},
                        {"__idiv", native<arithmetic<floor_quotient>>},
                        {"__div", native<binary<arithmetic<quotient>>>},
                        {"__band", native<binary<bitwise<LUA_OPBAND>>>},
                        {"__bor", or_or_compare},
                        {"__bxor", native<binary<bitwise<LUA_OPBXOR>>>},
                        {"__shl", native<shift_or_join>},
                        {"__shr", native<binary<bitwise<LUA_OPSHR>>>},
                        {"__lt", native<binary<less_than>>},
                        {"__le", native<binary<at_most>>},
                        {"__pow", native<unary>}});
    lua_pop(lua, 1);
    const auto add_mark = [lua](const char* name, Box::Sort sort) {
        push_box(lua, {.sort = sort});
        lua_setfield(lua, -2, name);
    };
    add_mark("__pair", Box::Sort::pair);
    add_mark("__join", Box::Sort::join);
    add_mark("__order", Box::Sort::order);
    add_mark("__length", Box::Sort::length);
    add_mark("__whole", Box::Sort::whole);
    add_mark("__same", Box::Sort::same);
    add_functions(lua, {{"__counted", native<counted_values>}, {"__key", plain_key}});
}

}  // namespace lockstep::script
