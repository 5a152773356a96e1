#include "interpreter.hpp"

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <utility>

#include "fault.hpp"

namespace lockstep::script {
namespace {

constexpr int instructions_per_hook = 100;
constexpr int instructions_per_native_call = 4;
/// It bounds the values that one `return` copies, which Lua counts as a single instruction.
constexpr int most_nested_calls = 200;

int count_instructions(lua_State* lua) {
    charge(lua, instructions_per_hook - instructions_per_native_call);
    lua_Debug frame;
    if (lua_getstack(lua, most_nested_calls, &frame) != 0)
        throw Error("calls may be nested at most " + std::to_string(most_nested_calls) + " deep");
    return 0;
}

int run_action(lua_State* lua) {
    const auto& action = *static_cast<const std::function<void(lua_State*)>*>(lua_touserdata(lua, 1));
    lua_settop(lua, 0);
    action(lua);
    return 0;
}

/// Lua starts its own messages with `script:LINE: `.
Fault fault_from(std::string_view message, int line) {
    constexpr std::string_view prefix = "script:";
    const std::size_t end = message.find(": ");
    if (message.starts_with(prefix) && end != std::string_view::npos) {
        std::from_chars(message.data() + prefix.size(), message.data() + end, line);
        message.remove_prefix(end + 2);
    }
    return {line, std::string(message)};
}

}  // namespace

Interpreter::Interpreter(const ScriptLimits& limits)
    : limits_(limits), lua_(lua_newstate(allocate, this), lua_close) {
    if (!lua_) throw Fault(1, "there is not enough memory to start Lua; raise ScriptLimits::memory_bytes");
    *static_cast<Interpreter**>(lua_getextraspace(lua_.get())) = this;
}

void* Interpreter::allocate(void* self, void* block, std::size_t old_size, std::size_t size) {
    auto& interpreter = *static_cast<Interpreter*>(self);
    const std::size_t others = interpreter.memory_bytes_ - (block != nullptr ? old_size : 0);
    if (size > interpreter.limits_.memory_bytes - others) return nullptr;
    void* moved = nullptr;
    if (size == 0) {
        std::free(block);
    } else {
        moved = std::realloc(block, size);
        if (moved == nullptr) return nullptr;
    }
    interpreter.memory_bytes_ = others + size;
    return moved;
}

int Interpreter::note_line(lua_State* lua) {
    lua_Debug frame;
    for (int level = 0; lua_getstack(lua, level, &frame) != 0; ++level) {
        lua_getinfo(lua, "l", &frame);
        if (frame.currentline <= 0) continue;
        of(lua).line_ = frame.currentline;
        break;
    }
    return 1;
}

void Interpreter::hook(lua_State* lua, lua_Debug* event) {
    if (event->event == LUA_HOOKCOUNT) {
        call_native(lua, count_instructions);
        return;
    }
    lua_Debug frame;
    if (lua_getstack(lua, event->event == LUA_HOOKRET ? 1 : 0, &frame) == 0) return;
    lua_getinfo(lua, "l", &frame);
    Interpreter& self = of(lua);
    const std::uint64_t used = std::exchange(self.used_, 0);
    self.on_line(lua, std::max(frame.currentline, 0));
    self.used_ = used;
}

void Interpreter::run(const std::function<void(lua_State*)>& action) {
    lua_State* lua = lua_.get();
    // Setting the hook restarts its count, so the part of a period that goes uncounted is paid in advance.
    used_ = instructions_per_hook;
    lua_sethook(lua, hook, LUA_MASKCOUNT | (on_line ? LUA_MASKLINE | LUA_MASKRET : 0), instructions_per_hook);
    lua_settop(lua, 0);
    lua_pushcfunction(lua, note_line);
    lua_pushcfunction(lua, native<run_action>);
    lua_pushlightuserdata(lua, const_cast<std::function<void(lua_State*)>*>(&action));
    const int status = lua_pcall(lua, 1, 0, 1);
    if (status == LUA_OK) return;
    if (status == LUA_ERRMEM)
        throw Fault(
            line_, "the script needs more than " + std::to_string(limits_.memory_bytes) + " bytes of memory");
    if (lua_type(lua, -1) != LUA_TSTRING)
        throw Fault(line_, "a function threw something that is not a std::exception");
    throw fault_from(lua_tostring(lua, -1), line_);
}

void Interpreter::charge(std::uint64_t instructions) {
    used_ += instructions;
    if (used_ > limits_.instructions)
        throw Error("a callback may use at most " + std::to_string(limits_.instructions) +
                    " instructions; spread the work over ticks with after()");
}

int call_native(lua_State* lua, lua_CFunction function) {
    // Lua throws a pointer of its own, which passes through.
    try {
        charge(lua, instructions_per_native_call);
        return function(lua);
    } catch (const std::exception& error) {
        lua_pushstring(lua, error.what());
    }
    return lua_error(lua);
}

void add_functions(lua_State* lua, std::initializer_list<luaL_Reg> functions) {
    for (const luaL_Reg& function : functions) {
        lua_pushcfunction(lua, function.func);
        lua_setfield(lua, -2, function.name);
    }
}

void compile(lua_State* lua, std::string_view source) {
    if (luaL_loadbufferx(lua, source.data(), source.size(), "=script", "t") != LUA_OK) lua_error(lua);
}

}  // namespace lockstep::script
