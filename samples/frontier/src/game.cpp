#include <frontier/game.hpp>

#include <lockstep/sim/navigation.hpp>
#include <lockstep/sim/world/outcome.hpp>
#include <lockstep/sim/world/visuals.hpp>

#include "frontier.hpp"

namespace frontier {
namespace {

/// It has no controls: all its input is commands.
struct Pad {};

void add_state(Rules& rules) {
    rules.settings<Settings>();
    rules.spec<Kind>("Kind");
    rules.spec<GunSpec>("Gun");
    rules.element<Owner>("Owner");
    rules.element<Unit>("Unit");
    rules.element<Structure>("Structure");
    rules.element<Gun>("Gun");
    rules.element<Ore>("Ore");
    rules.global<Treasury>("treasury");
    rules.global<Sight>("sight");
    rules.bounds("settings.reach", 8, 256);
    rules.bounds("settings.ore", 0, 30000);
    rules.bounds("Owner.player", 0, max_players - 1);
    rules.bounds("Kind.cost", 0, 30000);
    rules.bounds("Kind.ticks", 1, 30000);
    rules.bounds("Kind.health", 1, 30000);
    rules.bounds("Kind.sight", 0, 100);
    rules.bounds("Kind.speed", 0, 100);
    rules.bounds("Kind.load", 0, 1000);
    rules.bounds("Gun.damage", 0, 30000);
    rules.bounds("Gun.splash", 0, 100);
}

std::vector<Wall> edges(const World& world) {
    const Fixed reach = world.service<Content>().settings<Settings>().reach;
    const std::array<Vec2, 4> corners{{{-reach, -reach}, {reach, -reach}, {reach, reach}, {-reach, reach}}};
    std::vector<Wall> walls = world.service<Content>().level().walls;
    for (std::size_t i = 0; i < 4; ++i) walls.push_back({corners[i], corners[(i + 1) % 4]});
    return walls;
}

Rules frontier_rules() {
    Rules rules;
    add_visuals(rules);
    add_content(rules);
    add_outcome(rules);
    add_state(rules);

    add_orders(rules);
    add_economy(rules);
    add_combat(rules);
    add_movement(rules);
    add_physics(rules, {.walls = edges});
    add_navigation(rules);
    add_sight(rules);
    add_display(rules);
    add_bot(rules);
    return rules;
}

}  // namespace

Game game() {
    Game frontier =
        make_game<Pad>({.name = "frontier",
                        .min_players = 2,
                        .max_players = max_players,
                        .levels = {"valley", "yard"},
                        .content = content(),
                        .looks = looks(),
                        .commands = commands_of<Order>({"move", "attack", "work", "build", "train", "cancel"},
                                                       {kinds.begin(), kinds.end()})},
                       frontier_rules());
    frontier.commander = [rules = frontier.rules](const Setup& setup) {
        return make_commander(World(*rules, setup));
    };
    return frontier;
}

}  // namespace frontier
