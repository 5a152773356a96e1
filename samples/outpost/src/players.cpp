// The player controllers: the only code that reads input.

#include <algorithm>

#include <outpost/combat.hpp>
#include <outpost/players.hpp>

#include <lockstep/sim/world/controller.hpp>

#include "modules.hpp"
#include "seats.hpp"
#include "spawn_points.hpp"

namespace outpost {
namespace {

constexpr Fixed farthest_goal = 16000;

/// Brings a player to life, with a full squad.
void spawn_player(World& world, std::uint32_t player, Slot& slot) {
    const auto& settings = world.service<Content>().settings<Settings>();
    const Pose pose = spawn_point(world, "player", player);
    const Controller controller{slot.present ? Driver::player : Driver::ai, player};
    slot.soldier = spawn(world, settings.player.resource, pose, controller, Avatar{player});

    std::int32_t mates = 0;
    world.each<const Squad>([&](const Squad& squad) { mates += squad.player == player; });
    while (mates < settings.squad_size) {
        const Pose behind = compose(pose, {{-1.2_fx * ++mates, 0, 0}});
        spawn(world, settings.squadmate.resource, behind, Squad{player},
              Duty{{Task::follow, {}, slot.soldier}});
    }
}

void start_players(World& world) {
    std::vector<Slot>& slots = world.global<Players>().slots;
    const auto& points = world.service<Content>().level().spawn_points;
    if (std::none_of(points.begin(), points.end(),
                     [](const SpawnPoint& point) { return point.name == Name("player"); })) {
        throw Error("the level '" + world.setup().level + "' needs a spawn point called 'player'");
    }
    slots.resize(world.setup().players);
    for (std::uint32_t player = 0; player < slots.size(); ++player)
        spawn_player(world, player, slots[player]);
}

/// The nearest thing that the soldier can reach; of two as near, the first in iteration order.
Entity nearest_usable(const World& world, Vec3 position) {
    const auto usables = specs<Usable>(world);
    Entity nearest;
    Wide least;
    world.each<Usable, Pose, Origin>([&](Entity id, const Usable&, const Pose& pose, Origin origin) {
        const Wide gap = distance_squared(position, pose.position);
        if (gap > square(usables[origin].range) || (nearest && gap >= least)) return;
        nearest = id;
        least = gap;
    });
    return nearest;
}

Vec2 stick_of(const Pad& pad) { return Vec2{pad.move_x, pad.move_y} / 127; }

void control(World& world, Entity body, const Pad& pad, bool use_pressed) {
    auto* intent = world.get<Intent>(body);
    const Pose* pose = world.get<Pose>(body);
    if (intent == nullptr || pose == nullptr) return;
    const Vec2 stick = stick_of(pad);
    *intent = {.aim = pad.aim, .fire = pad.fire};
    if (world.has<Soldier>(body)) {
        intent->velocity = clamp_length(stick, 1) * spec<Soldier>(world, body).speed;
        if (use_pressed) intent->use = nearest_usable(world, pose->position);
    } else {
        intent->throttle = stick.y;
        intent->steering = stick.x;
        if (use_pressed) intent->use = body;
    }
}

void control_players(World& world) {
    const TickInput& input = world.input();
    std::vector<Slot>& slots = world.global<Players>().slots;
    for (std::uint32_t player = 0; player < slots.size() && player < input.players(); ++player) {
        Slot& slot = slots[player];
        const auto pad = input.get<Pad>(player);
        const bool use_pressed = !std::exchange(slot.use_held, pad.use) && pad.use;
        const bool came_or_went = std::exchange(slot.present, input.present(player)) != input.present(player);
        if (!world.alive(slot.soldier) && world.tick() >= slot.respawn_tick)
            spawn_player(world, player, slot);

        const Entity body = body_of(world, slot.soldier);
        auto* controller = world.get<Controller>(body);
        if (controller == nullptr) continue;
        if (came_or_went) controller->driver = slot.present ? Driver::player : Driver::ai;
        if (controller->driver == Driver::player) control(world, body, pad, use_pressed);
    }
}

void command_squads(World& world) {
    const TickInput& input = world.input();
    const std::vector<Slot>& slots = world.global<Players>().slots;
    for (std::uint32_t i = 0; i < input.command_count(); ++i) {
        const Command command = input.command(i);
        std::optional<Order> order = try_from_bytes<Order>(command.bytes);
        if (!order || command.player >= slots.size() || !input.present(command.player)) continue;
        order->goal = clamp_length(order->goal, farthest_goal);
        if (order->kind == Task::follow) order->target = slots[command.player].soldier;
        world.each<const Squad>([&](Entity id, const Squad& squad) {
            if (squad.player == command.player) world.send(id, *order);
        });
    }
}

/// Squads that follow a player go on doing so when the player comes back in a new body.
void rally_squads(World& world) {
    const std::vector<Slot>& slots = world.global<Players>().slots;
    world.each<const Squad, Duty>([&](const Squad& squad, Duty& duty) {
        if (duty.order.kind == Task::follow && squad.player < slots.size())
            duty.order.target = slots[squad.player].soldier;
    });
}

void keep_score(World& world, Entity dead, const Side& side, const Died& died) {
    for (Slot& slot : world.global<Players>().slots) {
        if (slot.soldier == dead) {
            ++slot.deaths;
            slot.respawn_tick = world.tick() + world.service<Content>().settings<Settings>().respawn_ticks;
        } else if (side.team == Team::red && died.killer == body_of(world, slot.soldier)) {
            ++slot.kills;
        }
    }
}

}  // namespace

Predictor soldier_predictor(const World& world, std::uint32_t tick_rate) {
    Scene scene;
    world.scene(scene);
    const Entity soldier = world.global<Players>().slots.front().soldier;
    const auto shown = std::find_if(scene.entities.begin(), scene.entities.end(),
                                    [&](const SceneEntity& entity) { return entity.id == soldier; });
    if (shown == scene.entities.end() || !world.has<Soldier>(soldier)) return nullptr;
    const Fixed stride = spec<Soldier>(world, soldier).speed / static_cast<std::int32_t>(tick_rate);
    return [stride, look = shown->look](SceneEntity& avatar, const TickInput& input) {
        if (avatar.look != look) return;
        const auto pad = input.get<Pad>(0);
        const Vec2 step = clamp_length(stick_of(pad), 1) * stride;
        avatar.pose = {avatar.pose.position + Vec3{step.x, step.y, 0}, Quat::from_heading(pad.aim)};
    };
}

std::vector<Bytes> squad_orders(const Press& press, const Scene& /*scene*/) {
    if (press.source == "mouse_right") return {to_bytes(Order{Task::move, press.ground})};
    if (press.source == "f") return {to_bytes(Order{Task::follow})};
    return {};
}

void add_players(Rules& rules) {
    rules.settings<Settings>();
    rules.global<Players>("players");
    rules.element<Controller>("Controller");
    rules.element<Intent>("Intent");
    rules.element<Avatar>("Avatar");
    rules.element<Squad>("Squad");
    rules.start(start_players);
    rules.system("players", control_players);
    rules.system("squads", [](World& world) {
        rally_squads(world);
        command_squads(world);
    });
    rules.on<Died, const Side>(keep_score);
}

}  // namespace outpost
