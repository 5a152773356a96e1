#include <lockstep/sim/base/suggest.hpp>
#include <lockstep/sim/content.hpp>
#include <lockstep/sim/world/outcome.hpp>

#include "context.hpp"
#include "fields.hpp"
#include "storage.hpp"

namespace lockstep::script {
namespace {

int match_tick(lua_State* lua) { return result(lua, std::int64_t{Context::of(lua).world.tick()}); }
int match_players(lua_State* lua) {
    return result(lua, std::int64_t{Context::of(lua).world.setup().players});
}

int match_random(lua_State* lua) {
    EntityRandom random = Context::of(lua).world.random("script");
    if (is_less(lua, 2, 1)) throw Error("random(low, high) needs low <= high");
    if (lua_isinteger(lua, 1) == 0 || lua_isinteger(lua, 2) == 0) {
        const Fixed low = fixed_at(lua, 1);
        const Fixed high = fixed_at(lua, 2);
        return result(lua, low == high ? low : random.between(low, high));
    }
    const auto low = static_cast<std::int32_t>(integer_at(lua, 1, INT32_MIN, INT32_MAX));
    const auto high = static_cast<std::int32_t>(integer_at(lua, 2, INT32_MIN, INT32_MAX));
    return result(lua, std::int64_t{random.between(low, high)});
}

int match_after(lua_State* lua) {
    Context& context = Context::of(lua);
    const Tick now = context.world.tick();
    Timer timer{now + static_cast<Tick>(integer_at(lua, 1, 1, UINT32_MAX - now)),
                std::string(text_at(lua, 2)), store(lua, 3, "argument")};
    lua_pushglobaltable(lua);
    push_item(lua, -1, timer.function);
    if (!lua_isfunction(lua, -1))
        throw Error("there is no global function '" + timer.function + "' for the timer to call");
    std::vector<Timer>& timers = context.change_memory().timers;
    auto place = timers.end();
    for (; place != timers.begin() && (place - 1)->due > timer.due; --place) charge(lua, 1);
    timers.insert(place, std::move(timer));
    return 0;
}

int match_finish(lua_State* lua) {
    World& world = Context::of(lua).world;
    if (text_at(lua, 1).empty()) throw Error("finish needs a result, such as \"won\"");
    decide(world, text_at(lua, 1));
    return 0;
}

int match_outcome(lua_State* lua) {
    const std::string& decided = Context::of(lua).world.global<Outcome>().result;
    return result(lua, decided.empty() ? ScriptValue() : decided);
}

SceneNumber scene_number_at(lua_State* lua, int index) {
    constexpr std::int64_t most = INT64_MAX >> Fixed::fraction_bits;
    if (lua_isinteger(lua, index) != 0) return integer_at(lua, index, -most, most);
    return fixed_at(lua, index);
}

int match_hud(lua_State* lua) {
    Context& context = Context::of(lua);
    const std::string name(text_at(lua, 1));
    context.keep_name(name);
    auto& hud = context.change_memory().hud;
    if (lua_isnoneornil(lua, 2)) {
        hud.erase(name);
    } else {
        hud[name] = lua_type(lua, 2) == LUA_TSTRING ? HudEntry{.text = display(lua, 2)}
                                                    : HudEntry{.value = scene_number_at(lua, 2)};
    }
    return 0;
}

int match_show(lua_State* lua) {
    Context& context = Context::of(lua);
    count_use(context.used.events, Interpreter::of(lua).limits().events_per_tick, "events");
    lua_settop(lua, 3);
    const auto label_at = [&](int index) {
        return Label(text_at(lua, index), context.keep_name(text_at(lua, index)));
    };
    const Label name = label_at(1);
    Entity entity;
    Vec3 position;
    if (lua_istable(lua, 2)) {
        position = vector_at(lua, 2);
    } else {
        entity = entity_at(lua, 2);
        if (const Pose* pose = element_at<Pose>(lua, 2)) position = pose->position;
    }
    std::vector<EventDatum> numbers;
    luaL_checkstack(lua, 32, nullptr);
    if (!lua_isnil(lua, 3)) {
        for (const ScriptValue& key : keys_of(lua, 3)) {
            if (numbers.size() == 16) throw Error("a cosmetic event carries at most 16 numbers");
            // The key stays on the stack, which keeps its text alive.
            push(lua, key);
            push_item(lua, 3, key);
            numbers.push_back({label_at(-2), scene_number_at(lua, -1)});
            lua_pop(lua, 1);
        }
    }
    context.world.show(name, entity, position, numbers);
    return 0;
}

int match_spawn_point(lua_State* lua) {
    const Context& context = Context::of(lua);
    const std::string name(text_at(lua, 1));
    const auto& points = context.world.service<Content>().level().spawn_points;
    charge(lua, points.size());
    std::vector<Pose> poses;
    for (const SpawnPoint& point : points) {
        if (point.name == Name(name)) poses.push_back(point.pose);
    }
    if (poses.empty()) {
        std::set<std::string> names;
        for (const SpawnPoint& point : points) names.insert(context.text_of(point.name));
        throw Error("the level has no spawn point '" + name + "'; " +
                    suggest(name, std::vector(names.begin(), names.end())));
    }
    const std::int64_t number = lua_isnoneornil(lua, 2) ? 1 : integer_at(lua, 2, 1, INT32_MAX);
    const Pose& pose = poses[static_cast<std::size_t>(number - 1) % poses.size()];
    push_vector(lua, pose.position);
    push(lua, heading(pose.rotation).degrees());
    lua_setfield(lua, -2, "heading");
    return 1;
}

int call_own_function(lua_State* lua) {
    World& world = Context::of(lua).world;
    std::vector<ScriptValue> arguments;
    for (int index = 1; index <= lua_gettop(lua); ++index) {
        std::optional<ScriptValue> argument = scalar_at(lua, index);
        if (!argument) wrong_type(lua, index, "a boolean, number, string or entity");
        arguments.push_back(std::move(*argument));
    }
    const auto& function = *static_cast<const ScriptFunction*>(lua_touserdata(lua, lua_upvalueindex(1)));
    return result(lua, function(world, arguments));
}

}  // namespace

void open_match_functions(lua_State* lua, const std::map<std::string, ScriptFunction>& own) {
    add_functions(lua, {{"tick", native<match_tick>},
                        {"players", native<match_players>},
                        {"random", native<match_random>},
                        {"after", native<match_after>},
                        {"finish", native<match_finish>},
                        {"outcome", native<match_outcome>},
                        {"hud", native<match_hud>},
                        {"show", native<match_show>},
                        {"spawn_point", native<match_spawn_point>}});
    for (const auto& [name, function] : own) {
        lua_pushlightuserdata(lua, const_cast<ScriptFunction*>(&function));
        lua_pushcclosure(lua, native<call_own_function>, 1);
        lua_setfield(lua, -2, name.c_str());
    }
}

}  // namespace lockstep::script
