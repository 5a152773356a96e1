#include <outpost/combat.hpp>

#include <lockstep/sim/physics.hpp>

#include "modules.hpp"

namespace outpost {

void add_sides(Rules& rules) {
    const auto set_layers = [](World& world) {
        world.each_parallel<const Side, Collider>([](WorldChunk&, Entity, Side side, Collider& collider) {
            collider.layers = layer::of(side.team);
        });
    };
    rules.element<Side>("Side");
    rules.start(set_layers);
    rules.system("sides", set_layers);
}

}  // namespace outpost
