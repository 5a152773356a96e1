#include <lockstep/sim/world.hpp>
#include <lockstep/sim/world/visuals.hpp>

namespace lockstep {

void add_visuals(Rules& rules) {
    rules.element<Pose>("Pose");
    rules.element<Visual>("Visual");
    rules.scene([](const World& world, Scene& scene) {
        world.each<Pose, Visual>([&](Entity id, const Pose& pose, const Visual& visual) {
            scene.add_entity(id, world.names().text(visual.look), pose).look = visual.look;
        });
    });
}

}  // namespace lockstep
