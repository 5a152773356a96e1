#include "skirmish.hpp"

#include <algorithm>

#include <desyncs/game.hpp>

#include <lockstep/sim/struct_game.hpp>

namespace desyncs {
namespace {

constexpr Level clean{"clean"};

std::vector<const Level*> all_levels() {
    std::vector<const Level*> levels{&clean};
    for (const auto group : {state_bugs(), memory_bugs(), outside_bugs(), build_bugs(), edit_bugs()}) {
        for (const Level& level : group) levels.push_back(&level);
    }
    return levels;
}

}  // namespace

Skirmish::Skirmish(const Setup& setup) : units(8), combat(setup.seed, "combat"), level(&clean) {
    for (const Level* known : all_levels()) {
        if (known->name == setup.level) level = known;
    }
    for (Unit& unit : units) unit.position = direction(combat.angle()) * 6;
}

void Skirmish::step(const TickInput& input) {
    ++now;
    begin_system("move");
    for (std::uint32_t i = 0; i < units.size(); ++i) {
        Vec2 stride = direction(combat.angle());
        if (i < input.players()) stride = {input.get<Pad>(i).x, input.get<Pad>(i).y};
        units[i].position = clamp_length(units[i].position + stride / 4, 10);
        units[i].stun = std::max(units[i].stun - 1, 0);
    }

    begin_system("weapons");
    for (std::uint32_t player = 0; player < input.players(); ++player) {
        if (!input.get<Pad>(player).fire || units.empty()) continue;
        Unit& target = combat.pick(units);
        target.health -= combat.between(1, 5);
        if (target.health <= 0) target.health = 100;
    }

    begin_system("mission");
    if (level->system != nullptr) level->system(*this);
}

void Skirmish::scene(Scene& out) const {
    for (std::uint32_t i = 0; i < units.size(); ++i)
        out.add_entity({i, 1}, "unit", {with_z(units[i].position, 0)});
    out.add_hud(std::nullopt, "gold", gold);
    if (level->on_scene != nullptr) level->on_scene(*this);
}

void Skirmish::probe(Random& /*random*/) const {
    if (level->on_query != nullptr) level->on_query(*this);
}

Game game() {
    GameInfo info{.name = "desyncs", .max_players = 8};
    for (const Level* level : all_levels()) info.levels.emplace_back(level->name);
    return make_game<Skirmish, Pad>(std::move(info));
}

}  // namespace desyncs
