#pragma once

/// The game of the files in this folder. Like them, it must never change.

#include <lockstep/sim/content.hpp>
#include <lockstep/sim/physics.hpp>
#include <lockstep/sim/world/visuals.hpp>

namespace lockstep::yard {

struct Pad {
    Axis<-1, 1> push;
    LOCKSTEP_FIELDS(push)
};

struct Walker {
    Fixed pace;
    ResourceRef leaves;
    LOCKSTEP_FIELDS(pace, leaves)
};

struct Settings {
    std::int32_t gain = 1;
    LOCKSTEP_FIELDS(gain)
};

inline Game game() {
    Rules rules;
    add_visuals(rules);
    add_content(rules);
    rules.spec<Walker>("Walker");
    rules.settings<Settings>();
    rules.system("walk", [](World& world) {
        const std::int32_t push =
            world.input().get<Pad>(0).push * world.service<Content>().settings<Settings>().gain;
        world.each<Body>(
            [&](Entity id, Body& body) { body.velocity = {spec_of<Walker>(world, id).pace * push, 0}; });
    });
    add_physics(rules, {.walls = [](const World& world) { return world.service<Content>().level().walls; }});
    return make_game<Pad>({.name = "yard"}, std::move(rules));
}

}  // namespace lockstep::yard
