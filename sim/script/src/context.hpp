#pragma once

#include <set>

#include <lockstep/sim/world.hpp>

#include "memory.hpp"
#include "record.hpp"
#include "values.hpp"

namespace lockstep::script {

/// What the callbacks of one tick have used so far.
struct TickUse {
    std::uint64_t instructions = 0;
    std::uint32_t spawns = 0;
    std::uint32_t events = 0;
};

/// What a script's functions reach the world through, while a callback runs.
struct Context {
    World& world;
    /// The names that every process knows: those of the rules, the content and the script's literals.
    const NameTable& constant_names;
    const Records& elements;
    const Records& events;
    TickUse& used;
    /// The names of spawns that have not yet taken effect.
    std::set<Name>& pending_tags;
    bool memory_changed = false;

    /// Throws `Error` while the top level runs.
    static Context& of(lua_State* lua);
    /// Makes this the context of `lua`.
    void enter(lua_State* lua);

    Memory& change_memory();
    /// The `Name` of a text that is about to enter the state.
    Name keep_name(std::string_view text);
    /// `#` and the number, if the text is not known.
    std::string text_of(Name name) const;
};

/// Null if the game has no such element, or the entity at `index` lacks it.
template <class T>
T* element_at(lua_State* lua, int index) {
    World& world = Context::of(lua).world;
    const Entity entity = entity_at(lua, index);
    return world.rules().elements().find<T>() ? world.get<T>(entity) : nullptr;
}

/// Adds one to `used`, and throws `Error` past `limit`.
void count_use(std::uint32_t& used, std::uint32_t limit, std::string_view what);

/// Adds the functions that act on entities to the table on top of the stack.
void open_entity_functions(lua_State* lua);
/// Adds those that act on the match, and the game's own, which must outlive `lua`.
void open_match_functions(lua_State* lua, const std::map<std::string, ScriptFunction>& own);

}  // namespace lockstep::script
