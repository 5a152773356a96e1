#pragma once

/// Values on Lua's stack. Nothing here converts between text and numbers unasked, as Lua's own API does.
/// A value of the wrong type throws `Error`.

#include <optional>
#include <string>
#include <vector>

#include <lockstep/sim/base/error.hpp>

#include "interpreter.hpp"

namespace lockstep::script {

/// The memory of every userdata. All share one metatable, whose functions are in operators.cpp.
struct Box {
    /// `operand` and `prefix` hold an operator's left side as their user value; the marks of guard.hpp
    /// follow.
    enum class Sort : std::uint8_t { fixed, entity, operand, prefix, pair, join, order, length, whole, same };

    Sort sort = Sort::fixed;
    Fixed number;
    Entity entity;
};

/// Prepares a new state for boxes, and pushes their empty metatable.
void open_boxes(lua_State* lua);
void push_box(lua_State* lua, const Box& box);
bool is_box(lua_State* lua, int index, Box::Sort sort);

/// Equal `Fixed` numbers and entities are the same object, so that they compare equal and serve as keys.
void push(lua_State* lua, const ScriptValue& value);
/// Charges for the text, and throws if it is too long.
void push_text(lua_State* lua, std::string_view text);
void check_text_length(lua_State* lua, std::uint64_t bytes);

/// Pushes a function's one result.
inline int result(lua_State* lua, const ScriptValue& value) {
    push(lua, value);
    return 1;
}

std::string type_name(lua_State* lua, int index);
[[noreturn]] void wrong_type(lua_State* lua, int index, std::string_view expected);

/// Nothing for a table or a function.
std::optional<ScriptValue> scalar_at(lua_State* lua, int index);
bool boolean_at(lua_State* lua, int index);
std::int64_t integer_at(lua_State* lua, int index, std::int64_t low = INT64_MIN,
                        std::int64_t high = INT64_MAX);
/// A `Fixed`, or an integer that one can hold.
Fixed fixed_at(lua_State* lua, int index);
/// A `Fixed` or an integer of up to 30 bits, in steps of 1/65536.
std::int64_t steps_at(lua_State* lua, int index);
/// Throws if no `Fixed` can hold that many steps.
Fixed fixed_from_steps(std::int64_t steps);
std::string_view text_at(lua_State* lua, int index);
/// `nil` counts as no entity.
Entity entity_at(lua_State* lua, int index);

/// What `tostring` gives. It holds no address.
std::string display(lua_State* lua, int index);
/// Lua's `<`, with strings in the order of their bytes.
bool is_less(lua_State* lua, int left, int right);

void check_table(lua_State* lua, int index);
/// Sorted: booleans, integers, `Fixed`, strings, entities. Any other key throws, since it has no order.
std::vector<ScriptValue> keys_of(lua_State* lua, int table);
/// A border of the table, found by a search that depends on its contents alone.
std::int64_t length_of(lua_State* lua, int table);
/// Pushes `table[key]`, and says whether it is other than `nil`.
bool push_item(lua_State* lua, int table, const ScriptValue& key);

}  // namespace lockstep::script
