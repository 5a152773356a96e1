// The two armies of the level `battle`.

#include <algorithm>

#include <outpost/combat.hpp>
#include <outpost/players.hpp>

#include <lockstep/sim/world/outcome.hpp>

#include "modules.hpp"

namespace outpost {
namespace {

// A larger army has a longer front, so that every soldier gets to fight; only the world's edge makes it
// deeper.
constexpr std::int32_t ranks = 10;
constexpr std::int32_t most_files = 16000;
constexpr std::int32_t most_units = 1'000'000;
constexpr Fixed spacing = 1.5_fx;
constexpr Fixed front_line = 14;

/// `forward` is 1 for the army that advances along +x, and -1 for the other.
void muster(World& world, ResourceRef soldier, std::int32_t count, std::int32_t forward) {
    const std::int32_t files = std::min((count + ranks - 1) / ranks, most_files);
    const std::int32_t depth = (count + files - 1) / files;
    const Quat facing = Quat::from_heading(forward > 0 ? 0_deg : 180_deg);
    for (std::int32_t i = 0; i < count; ++i) {
        const Vec2 spot{(front_line + spacing * (i % depth)) * -forward, spacing * (i / depth - files / 2)};
        spawn(world, soldier.resource, Pose{with_z(spot, 0), facing}, Duty{{Task::hunt, {-spot.x, spot.y}}});
    }
}

bool has_armies(const Settings& settings) {
    return settings.blue_army.resource || settings.red_army.resource;
}

void muster_armies(World& world) {
    const auto& settings = world.service<Content>().settings<Settings>();
    if (!has_armies(settings)) return;
    muster(world, settings.blue_army, settings.units / 2, 1);
    muster(world, settings.red_army, settings.units - settings.units / 2, -1);
}

void judge_battle(World& world) {
    if (world.tick() % default_tick_rate != 0 || !has_armies(world.service<Content>().settings<Settings>()))
        return;
    bool blue = false;
    bool red = false;
    world.each<const Soldier, const Side, const Avatar*>(
        [&](const Soldier&, Side side, const Avatar* avatar) {
            blue |= side.team == Team::blue && avatar == nullptr;
            red |= side.team == Team::red;
        });
    if (!blue || !red) decide(world, red ? "lost" : "won");
}

/// A smaller battle stays in the cache in any order.
constexpr std::int32_t least_sorted_units = 20'000;

void sort_armies(World& world) {
    if (world.tick() % default_tick_rate != 0) return;
    const auto& settings = world.service<Content>().settings<Settings>();
    if (has_armies(settings) && settings.units >= least_sorted_units) world.sort_by_position();
}

}  // namespace

void add_armies(Rules& rules) {
    rules.bounds("settings.units", 2, most_units);
    rules.start(muster_armies);
    rules.revision("armies", {2, "a battle of 20,000 or more is sorted by position each second"});
    rules.system("armies", [](World& world) {
        sort_armies(world);
        judge_battle(world);
    });
}

}  // namespace outpost
