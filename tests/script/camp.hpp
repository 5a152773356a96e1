#pragma once

#include <gmock/gmock.h>

#include <lockstep/script/script.hpp>
#include <lockstep/sim/content.hpp>
#include <lockstep/sim/world/states.hpp>

#include "support/errors.hpp"

/// A small game for scripts to direct.
namespace lockstep::camp {

enum class Team : std::uint8_t { red, blue };
LOCKSTEP_ENUM(Team, red, blue)

struct Unit {
    std::int16_t health = 10;
    Team team = Team::red;
    bool alert = false;
    Name motto;
    Vec2 goal;
    Angle aim;
    Entity foe;
    std::array<std::uint8_t, 2> slots{};
    LOCKSTEP_FIELDS(health, team, alert, motto, goal, aim, foe, slots)
};

struct Hit {
    std::int16_t points = 1;
    LOCKSTEP_FIELDS(points)
};

struct Died {};

inline constexpr const char* level = R"(
[resource.soldier]
Pose = {}
States = {}
Unit = { health = 5 }
[resource.raider]
base = "soldier"
Unit = { team = "blue" }
[level.camp]
script = "camp.lua"
spawn_points = [{ name = "north", at = [1, 20], heading = 90 }]
place = [{ resource = "soldier", name = "guard", at = [3, 4] }]
[level.quiet]
)";

inline std::unique_ptr<World> make(const std::string& script, const ScriptOptions& options = {},
                                   const char* name = "camp") {
    Rules rules;
    rules.element<Pose>("Pose");
    rules.element<States>("States");
    rules.element<Unit>("Unit");
    rules.bounds("Unit.health", -100, 100);
    rules.bounds("Unit.slots", 0, 9);
    rules.event<Hit>("Hit");
    rules.event<Died>("Died");
    rules.on<Hit, Unit>([](World& world, Entity id, Unit& unit, const Hit& hit) {
        unit.health = static_cast<std::int16_t>(unit.health - hit.points);
        if (unit.health <= 0) world.send(id, Died{});
    });
    add_scripts(rules, options);
    return std::make_unique<World>(
        rules, Setup{.seed = 7, .level = name, .content = {{"camp.toml", level}, {"camp.lua", script}}});
}

inline void run(World& world, int ticks) {
    for (int tick = 0; tick < ticks; ++tick) world.step(TickInput());
}

/// The error of a script that runs for five ticks, or "no error".
inline std::string error_in(const std::string& script, const ScriptOptions& options = {}) {
    return test::error_of([&] { run(*make(script, options), 5); });
}

inline std::string error_in_start(const std::string& body, const ScriptOptions& options = {}) {
    return error_in("function start() " + body + " end", options);
}

inline Scene scene_of(const World& world) {
    Scene scene;
    world.scene(scene);
    return scene;
}

/// What `body` returns, as text.
inline std::string value_of(const std::string& body) {
    const auto world =
        make("local function body() " + body + " end function start() hud('out', tostring(body())) end");
    return scene_of(*world).hud.at(0).text;
}

}  // namespace lockstep::camp
