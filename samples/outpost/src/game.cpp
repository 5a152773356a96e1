#include <outpost/game.hpp>
#include <outpost/players.hpp>

#include <lockstep/sim/navigation.hpp>
#include <lockstep/sim/physics.hpp>
#include <lockstep/sim/world/attachment.hpp>
#include <lockstep/sim/world/outcome.hpp>
#include <lockstep/sim/world/visuals.hpp>

#ifdef LOCKSTEP_WITH_LUA
#include <lockstep/script/script.hpp>
#endif

#include "modules.hpp"
#include "nearby.hpp"

namespace outpost {
namespace {

#ifndef LOCKSTEP_WITH_LUA
void add_scripts(Rules& rules) {
    rules.start([](World& world) {
        if (world.service<Content>().level().script.empty()) return;
        throw Error("the level '" + world.setup().level + "' has a script, and this build has no Lua");
    });
}
#endif

Rules outpost_rules() {
    Rules rules;
    add_visuals(rules);
    add_content(rules);
    add_outcome(rules);

    // Controllers fill intents, bodies and weapons act on them, and then physics moves everything.
    add_ai(rules);
    add_players(rules);
    add_armies(rules);
    add_soldiers(rules);
    add_seats(rules);
    add_tanks(rules);
    add_doors(rules);
    add_crowds(rules);
    add_weapons(rules);
    add_physics(rules, {.walls = [](const World& world) { return world.service<Content>().level().walls; }});
    add_navigation(rules);
    rules.service<Nearby>();
    add_attachments(rules);
    add_explosives(rules);
    add_respawning(rules);
    add_health(rules);
    add_sides(rules);
    add_hud(rules);
    add_bot(rules);
    add_invariants(rules);
    add_scripts(rules);
    return rules;
}

}  // namespace

Game game() {
    Game outpost = make_game<Pad>({.name = "outpost",
                                   .max_players = max_players,
                                   .levels = {"mission", "arena", "battle"},
                                   .content = content(),
                                   .looks = looks(),
                                   .commands = commands_of<Order>({"order"})},
                                  outpost_rules());
    outpost.predictor = [tick_rate = outpost.info.tick_rate](const Setup& setup) {
        return soldier_predictor(World(outpost_rules(), setup), tick_rate);
    };
    outpost.commander = [](const Setup&) { return squad_orders; };
    return outpost;
}

}  // namespace outpost
