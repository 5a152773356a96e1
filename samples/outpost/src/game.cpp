#include <algorithm>

#include <outpost/elements.hpp>
#include <outpost/game.hpp>

#include <lockstep/sim/world.hpp>
#include <lockstep/sim/world/visuals.hpp>

#include "combat.hpp"

namespace outpost {
namespace {

constexpr Fixed run_speed = 5;
constexpr Fixed yard_half_width = 20;
constexpr std::uint32_t barrel_count = 40;

Pose start_pose(std::uint32_t slot) { return {with_z(direction(45_deg * slot) * 8, 0)}; }

void build_yard(World& world) {
    for (std::uint32_t slot = 0; slot < world.setup().players; ++slot) {
        world.spawn(Player{slot}, start_pose(slot), Visual{"soldier"}, Intent{}, Health{}, Weapon{});
    }
    EntityRandom random = world.random("level");
    for (std::uint32_t i = 0; i < barrel_count; ++i) {
        const Fixed x = random.between(-yard_half_width, yard_half_width);
        const Fixed y = random.between(-yard_half_width, yard_half_width);
        world.spawn(Pose{{x, y, 0}}, Visual{"barrel"}, Health{.points = 40}, Explosive{});
    }
}

void control_players(World& world) {
    world.each<const Player, Intent>([&](const Player& player, Intent& intent) {
        const TickInput& input = world.input();
        const bool present = player.slot < input.players() && input.present(player.slot);
        const Pad pad = present ? input.get<Pad>(player.slot) : Pad{.aim = intent.aim};
        const Vec2 stick = clamp_length(Vec2{pad.move_x, pad.move_y} / 127, 1);
        intent = {stick * run_speed, pad.aim, pad.fire, pad.use};
    });
}

void walk(World& world) {
    world.each<const Intent, Pose>([](const Intent& intent, Pose& pose) {
        const Vec2 wanted = pose.position.xy() + intent.velocity / default_tick_rate;
        pose.position.x = std::clamp(wanted.x, -yard_half_width, yard_half_width);
        pose.position.y = std::clamp(wanted.y, -yard_half_width, yard_half_width);
        pose.rotation = Quat::from_heading(intent.aim);
    });
}

void respawn(World& world, Entity id, const Player& player, const Died& /*died*/) {
    world.destroy(id);
    world.spawn(player, start_pose(player.slot), Visual{"soldier"}, Intent{}, Health{}, Weapon{});
}

void show_players(const World& world, Scene& scene) {
    world.each<Player, Health>([&](Entity id, const Player& player, const Health& health) {
        if (player.slot >= world.setup().players) return;
        scene.set_avatar(player.slot, id);
        scene.add_hud(player.slot, "health", health.points);
    });
}

}  // namespace

Game game() {
    Rules rules;
    add_visuals(rules);
    rules.element<Player>("Player");
    rules.element<Intent>("Intent");
    rules.name("soldier");
    rules.name("barrel");
    rules.stream("level");
    rules.start(build_yard);
    rules.system("players", control_players);
    rules.system("walk", walk);
    add_combat(rules);
    rules.on<Died, const Player>(respawn);
    rules.scene(show_players);
    return make_game<Pad>({.name = "outpost", .max_players = 8, .levels = {"yard"}}, std::move(rules));
}

}  // namespace outpost
