#pragma once

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <memory>
#include <string_view>

#include <lockstep/script/script.hpp>

#include "lua.hpp"

namespace lockstep::script {

/// An empty Lua state with a budget.
class Interpreter {
public:
    explicit Interpreter(const ScriptLimits& limits);
    Interpreter(const Interpreter&) = delete;
    Interpreter& operator=(const Interpreter&) = delete;

    static Interpreter& of(lua_State* lua) { return **static_cast<Interpreter**>(lua_getextraspace(lua)); }
    const ScriptLimits& limits() const { return limits_; }

    /// Runs `action` on an empty stack with a fresh budget. All use of Lua
    /// goes through here. Throws `Fault`, after which the interpreter may hold anything and must be dropped.
    void run(const std::function<void(lua_State*)>& action);
    /// Is told each line that is about to run, or that a call returns to, with 0 for C++. Its work is not
    /// charged.
    std::function<void(lua_State*, int line)> on_line;
    /// The instructions that the present run has used.
    std::uint64_t used() const { return used_; }
    /// Sets the line for errors that arise while no Lua function is running.
    void blame(int line) { line_ = line; }
    /// Counts work as instructions. Throws `Error` past the budget.
    void charge(std::uint64_t instructions);

private:
    static void* allocate(void* self, void* block, std::size_t old_size, std::size_t size);
    static int note_line(lua_State* lua);
    static void hook(lua_State* lua, lua_Debug* event);

    ScriptLimits limits_;
    std::size_t memory_bytes_ = 0;
    std::uint64_t used_ = 0;
    int line_ = 1;
    std::unique_ptr<lua_State, void (*)(lua_State*)> lua_;
};

inline void charge(lua_State* lua, std::uint64_t instructions) { Interpreter::of(lua).charge(instructions); }

/// Calls `function`, charging for the call and turning its C++ exceptions into Lua errors.
int call_native(lua_State* lua, lua_CFunction function);

/// `Function` in the form in which Lua may be given it.
template <lua_CFunction Function>
int native(lua_State* lua) {
    return call_native(lua, Function);
}

/// Adds functions to the table on top of the stack.
void add_functions(lua_State* lua, std::initializer_list<luaL_Reg> functions);

/// Pushes the function that `source` compiles to. Bytecode is refused.
void compile(lua_State* lua, std::string_view source);

}  // namespace lockstep::script
