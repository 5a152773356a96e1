// The scene: fog, who sees what, bars and the HUD.

#include "frontier.hpp"

namespace frontier {
namespace {

/// Over ground that a player has explored, and does not see now.
constexpr std::uint8_t haze = 135;

void show_fog(const World& world, Scene& scene) {
    const auto& sight = world.global<Sight>();
    const auto side = static_cast<std::uint32_t>(sight.side());
    for (std::uint32_t player = 0; player < world.setup().players; ++player) {
        Fog& fog = scene.add_fog(player, {-sight.reach, -sight.reach}, Sight::cell_metres, side, side);
        for (std::size_t i = 0; i < fog.cells.size(); ++i) {
            if ((sight.cells[i] >> (player + max_players) & 1) != 0) fog.cells[i] = haze;
            if ((sight.cells[i] >> player & 1) != 0) fog.cells[i] = 0;
        }
    }
}

void show_entity(const World& world, Scene& scene, SceneEntity& entity) {
    if (entity.look == Name("wall")) return;
    const Vec2 place = entity.pose.position.xy();
    const Owner* owner = world.get<Owner>(entity.id);
    entity.seen_by = scene.who_sees(place, owner == nullptr ? haze : 0);
    if (owner == nullptr) return;

    const auto& kind = spec_of<Kind>(world, entity.id);
    if (owner->damage > 0) entity.health = mul_div(Fixed(1), kind.health - owner->damage, kind.health);
    std::string look(scene.names.text(entity.look));
    if (const auto* structure = world.get<Structure>(entity.id)) {
        entity.seen_by = entity.seen_by | PlayerSet{structure->known};
        if (structure->unbuilt > 0) {
            look += "_site";
            entity.progress = mul_div(Fixed(1), kind.ticks - structure->unbuilt, kind.ticks);
        } else if (structure->queued() > 0) {
            entity.progress =
                mul_div(Fixed(1), structure->progress, kind_called(world, structure->queue[0]).ticks);
        }
    }
    entity.look = scene.names.add(look.append("_").append(teams[owner->player]));
}

void show_players(const World& world, Scene& scene) {
    const std::int32_t most_units = world.service<Content>().settings<Settings>().most_units;
    for (std::uint32_t player = 0; player < world.setup().players; ++player) {
        std::size_t queued = 0;
        Entity home;
        world.each<Owner, Structure>([&](Entity id, const Owner& owner, const Structure& structure) {
            if (owner.player != player) return;
            queued += structure.queued();
            if (!home || id < home) home = id;
        });
        scene.set_avatar(player, home);
        scene.add_hud(player, "ore", world.global<Treasury>().ore[player]);
        const std::int32_t units = units_of(world, player);
        scene.add_hud(player, "units", units, std::to_string(units) + " / " + std::to_string(most_units));
        if (queued > 0) scene.add_hud(player, "in_training", queued);
        if (!home) scene.add_hud(player, "you", 0, "defeated");
    }
}

}  // namespace

void add_display(Rules& rules) {
    rules.scene([](const World& world, Scene& scene) {
        show_fog(world, scene);
        for (SceneEntity& entity : scene.entities) show_entity(world, scene, entity);
        for (SceneEvent& event : scene.events) {
            if (event.name != Name("outcome")) event.seen_by = scene.who_sees(event.position.xy());
        }
        show_players(world, scene);
    });
}

}  // namespace frontier
