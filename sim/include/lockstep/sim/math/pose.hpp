#pragma once

#include <lockstep/sim/math/quaternion.hpp>
#include <lockstep/sim/math/vector.hpp>

namespace lockstep {

/// Where a thing is and which way it faces.
struct Pose {
    Vec3 position;
    Quat rotation;

    friend constexpr bool operator==(const Pose&, const Pose&) = default;

    LOCKSTEP_FIELDS(position, rotation)
};

/// Takes a point from the frame of `pose` into the frame that `pose` is given in.
constexpr Vec3 transform(const Pose& pose, Vec3 local) {
    return pose.position + rotate(pose.rotation, local);
}

/// The pose of a thing that is attached to `parent` at `local`.
constexpr Pose compose(const Pose& parent, const Pose& local) {
    return {transform(parent, local.position), parent.rotation * local.rotation};
}

}  // namespace lockstep
