#include <glm/gtc/quaternion.hpp>

#include <lockstep/present/transform.hpp>

namespace lockstep::present {

glm::mat4 Transform::matrix() const {
    glm::mat4 result = glm::mat4_cast(rotation);
    result[3] = glm::vec4(position, 1);
    return result;
}

Transform to_transform(const Pose& pose) {
    const Quat q = pose.rotation;
    return {to_float(pose.position),
            glm::normalize(glm::quat(to_float(q.w), to_float(q.x), to_float(q.y), to_float(q.z)))};
}

Transform compose(const Transform& parent, const Transform& local) {
    return {parent.position + parent.rotation * local.position, parent.rotation * local.rotation};
}

Transform blend(const Transform& from, const Transform& to, float amount) {
    return {glm::mix(from.position, to.position, amount), glm::slerp(from.rotation, to.rotation, amount)};
}

Transform blend_linear(const Transform& from, const Transform& to, float amount) {
    // A quaternion and its negative are one rotation, and the nearer of the two gives the shorter way round.
    const float toward = glm::dot(from.rotation, to.rotation) < 0 ? -amount : amount;
    return {glm::mix(from.position, to.position, amount),
            glm::normalize(from.rotation * (1 - amount) + to.rotation * toward)};
}

void Bounds::add(glm::vec3 centre, float radius) { add({centre - radius, centre + radius}); }

void Bounds::add(const Bounds& other) {
    low = glm::min(low, other.low);
    high = glm::max(high, other.high);
}

}  // namespace lockstep::present
