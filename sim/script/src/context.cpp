#include "context.hpp"

namespace lockstep::script {

Context& Context::of(lua_State* lua) {
    lua_getfield(lua, LUA_REGISTRYINDEX, "context");
    auto* context = static_cast<Context*>(lua_touserdata(lua, -1));
    lua_pop(lua, 1);
    if (context == nullptr)
        throw Error("the top level cannot touch the world or `state`; do that in start()");
    return *context;
}

void Context::enter(lua_State* lua) {
    lua_pushlightuserdata(lua, this);
    lua_setfield(lua, LUA_REGISTRYINDEX, "context");
}

Memory& Context::change_memory() {
    memory_changed = true;
    return world.global<Memory>();
}

Name Context::keep_name(std::string_view text) {
    const Name name(text);
    if (constant_names.text(name) == text) return name;
    if (constant_names.text(name).empty()) change_memory().names.emplace(name, text);
    if (text_of(name) != text)
        throw Error("'" + std::string(text) + "' and '" + text_of(name) + "' give the same Name; change one");
    return name;
}

std::string Context::text_of(Name name) const {
    if (const std::string_view text = constant_names.text(name); !text.empty() || !name)
        return std::string(text);
    const auto& made = world.global<Memory>().names;
    const auto found = made.find(name);
    return found != made.end() ? found->second : "#" + std::to_string(name.id());
}

void count_use(std::uint32_t& used, std::uint32_t limit, std::string_view what) {
    if (++used > limit)
        throw Error("a script may make at most " + std::to_string(limit) + " " + std::string(what) +
                    " in one tick");
}

}  // namespace lockstep::script
