#pragma once

#include <glm/ext/quaternion_float.hpp>
#include <glm/ext/vector_float3.hpp>
#include <glm/ext/vector_float4.hpp>
#include <glm/mat4x4.hpp>

#include <lockstep/sim/math/pose.hpp>

namespace lockstep::present {

/// Red, green, blue and opacity, each from 0 to 1.
using Color = glm::vec4;

/// A `Pose` in floats: metres, with z up.
struct Transform {
    glm::vec3 position{0};
    glm::quat rotation{1, 0, 0, 0};

    glm::mat4 matrix() const;
    friend bool operator==(const Transform&, const Transform&) = default;
};

inline float to_float(Fixed value) { return static_cast<float>(value.raw()) / Fixed::raw_one; }
inline glm::vec2 to_float(Vec2 v) { return {to_float(v.x), to_float(v.y)}; }
inline glm::vec3 to_float(Vec3 v) { return {to_float(v.x), to_float(v.y), to_float(v.z)}; }
Transform to_transform(const Pose& pose);

Transform compose(const Transform& parent, const Transform& local);
/// Linear in position, and by SLERP in rotation.
Transform blend(const Transform& from, const Transform& to, float amount);
/// Linear in both, the short way round: cheaper, and good enough for bones.
Transform blend_linear(const Transform& from, const Transform& to, float amount);

/// An axis-aligned box, empty at first.
struct Bounds {
    glm::vec3 low{1e30F};
    glm::vec3 high{-1e30F};

    void add(glm::vec3 centre, float radius);
    void add(const Bounds& other);
    bool empty() const { return low.x > high.x; }
};

/// Of a cube with sides of 1 round the origin, once `matrix` has moved it.
inline Bounds cube_bounds(const glm::mat4& matrix) {
    const glm::vec3 half = glm::vec3(glm::abs(matrix[0]) + glm::abs(matrix[1]) + glm::abs(matrix[2])) / 2.0F;
    return {glm::vec3(matrix[3]) - half, glm::vec3(matrix[3]) + half};
}

}  // namespace lockstep::present
