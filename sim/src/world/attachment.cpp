#include <lockstep/sim/world.hpp>
#include <lockstep/sim/world/attachment.hpp>
#include <lockstep/sim/world/bones.hpp>
#include <lockstep/sim/world/visuals.hpp>

namespace lockstep {
namespace {

/// Bounds the recursion, which a ring of riders would never end.
constexpr std::uint32_t longest_carrier_chain = 16;

/// Poses the rider's carriers, then the rider. Doing this twice changes nothing. False if the chain is too
/// long.
bool pose_rider(World& world, Entity rider, Attachment& attachment, std::uint32_t depth) {
    const Pose* carrier = world.get<Pose>(attachment.carrier);
    if (carrier == nullptr) {
        world.remove<Attachment>(rider);
        return true;
    }
    if (Attachment* above = world.get<Attachment>(attachment.carrier)) {
        if (depth == longest_carrier_chain || !pose_rider(world, attachment.carrier, *above, depth + 1))
            return false;
    }
    const Bones* bones = world.get<Bones>(attachment.carrier);
    const Pose* bone = bones != nullptr ? bones->find(attachment.bone) : nullptr;
    const Pose pose = compose(bone != nullptr ? compose(*carrier, *bone) : *carrier, attachment.offset);

    const Visual* visual = world.get<Visual>(attachment.carrier);
    if (visual != nullptr && visual->teleports != attachment.carrier_teleports) {
        attachment.carrier_teleports = visual->teleports;
        teleport(world, rider, pose);
    }
    *world.get<Pose>(rider) = pose;
    return true;
}

}  // namespace

void add_attachments(Rules& rules) {
    add_visuals(rules);
    rules.element<Attachment>("Attachment");
    rules.system("attachments", [](World& world) {
        world.each<Attachment, const Pose>([&](Entity rider, Attachment& attachment, const Pose& /*pose*/) {
            if (!pose_rider(world, rider, attachment, 1)) world.remove<Attachment>(rider);
        });
    });
}

}  // namespace lockstep
