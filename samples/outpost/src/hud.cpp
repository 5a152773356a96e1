#include <outpost/combat.hpp>
#include <outpost/players.hpp>

#include "modules.hpp"
#include "seats.hpp"

namespace outpost {

void add_hud(Rules& rules) {
    rules.scene([](const World& world, Scene& scene) {
        const std::vector<Slot>& slots = world.global<Players>().slots;
        for (std::uint32_t player = 0; player < slots.size() && player < max_players; ++player) {
            const Entity body = body_of(world, slots[player].soldier);
            const Health* health = world.get<Health>(body);
            scene.set_avatar(player, body);
            scene.add_hud(player, "health",
                          health != nullptr ? spec<Health>(world, body).points - health->damage : 0);
            scene.add_hud(player, "kills", slots[player].kills);
            scene.add_hud(player, "deaths", slots[player].deaths);
        }
    });
}

}  // namespace outpost
