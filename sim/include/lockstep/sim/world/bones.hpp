#pragma once

#include <array>

#include <lockstep/sim/base/name.hpp>
#include <lockstep/sim/math/pose.hpp>

namespace lockstep {

struct Bone {
    Name name;
    /// Relative to the entity.
    Pose pose;
    LOCKSTEP_FIELDS(name, pose)
};

/// The moving parts that matter to play, such as a turret. Those that only animate belong to the look.
struct Bones {
    /// A bone with no name is not in use.
    std::array<Bone, 4> bones{};

    /// Null if there is no such bone.
    const Pose* find(Name name) const {
        for (const Bone& bone : bones) {
            if (bone.name == name && name) return &bone.pose;
        }
        return nullptr;
    }
    Pose* find(Name name) { return const_cast<Pose*>(static_cast<const Bones&>(*this).find(name)); }

    LOCKSTEP_FIELDS(bones)
};

}  // namespace lockstep
