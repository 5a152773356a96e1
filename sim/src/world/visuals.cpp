#include <lockstep/sim/world.hpp>
#include <lockstep/sim/world/bones.hpp>
#include <lockstep/sim/world/cadence.hpp>
#include <lockstep/sim/world/state_roles.hpp>
#include <lockstep/sim/world/states.hpp>
#include <lockstep/sim/world/visuals.hpp>

namespace lockstep {
namespace {

void show_visuals(const World& world, Scene& scene) {
    const auto label = [&](Name name) { return Label(world.names().text(name), name); };
    world.each<Pose, Visual, States*, Bones*, Cadence*>([&](Entity id, const Pose& pose, const Visual& visual,
                                                            const States* states, const Bones* bones,
                                                            const Cadence* cadence) {
        SceneEntity& entity = scene.add_entity(id, label(visual.look), pose);
        entity.teleports = static_cast<std::uint16_t>(visual.teleports);
        if (cadence != nullptr) entity.period = cadence->span;
        if (states != nullptr) {
            for (const Name state : states->names) {
                if (state) scene.add_state(label(state));
            }
        }
        if (bones != nullptr) {
            for (const Bone& bone : bones->bones) {
                if (bone.name) scene.add_bone(label(bone.name), bone.pose);
            }
        }
    });
}

}  // namespace

void teleport(World& world, Entity id, const Pose& pose) {
    if (Pose* current = world.get<Pose>(id)) *current = pose;
    if (Visual* visual = world.get<Visual>(id)) ++visual->teleports;
}

void add_visuals(Rules& rules) {
    if (!rules.first_use("visuals")) return;
    rules.element<Pose>("Pose");
    rules.element<Visual>(roles::look.element);
    rules.element<States>(roles::states.element);
    rules.element<Bones>("Bones");
    rules.element<Cadence>("Cadence");
    rules.scene(show_visuals);
}

}  // namespace lockstep
