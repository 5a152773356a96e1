#include <algorithm>
#include <cmath>

#include <glm/gtc/matrix_transform.hpp>

#include <lockstep/present/camera.hpp>
#include <lockstep/sim/base/assert.hpp>

namespace lockstep::present {
namespace {

constexpr float field_of_view_radians = 0.6F;

float eye_distance(const Camera& camera) {
    return std::max(camera.span / 2 / std::tan(field_of_view_radians / 2), camera.top_down ? 100.0F : 0.0F);
}

}  // namespace

glm::vec3 Camera::eye() const {
    const float tilt = glm::radians(top_down ? 90 : tilt_degrees);
    return target + glm::vec3(0, -std::cos(tilt), std::sin(tilt)) * eye_distance(*this);
}

glm::mat4 Camera::view() const { return glm::lookAt(eye(), target, {0, 1, 0}); }

glm::mat4 Camera::projection() const {
    const float distance = eye_distance(*this);
    if (!top_down) return glm::perspective(field_of_view_radians, aspect, distance / 10, distance * 5);
    return glm::ortho(-span * aspect / 2, span * aspect / 2, -span / 2, span / 2, 0.0F, distance * 2);
}

Sightline Camera::sightline(glm::vec2 screen) const {
    const glm::vec3 ahead = glm::normalize(target - eye());
    const glm::vec3 right{1, 0, 0};
    const glm::vec3 aside =
        (right * (screen.x - 0.5F) * aspect + glm::cross(right, ahead) * (0.5F - screen.y)) * span;
    if (top_down) return {eye() + aside, ahead};
    return {eye(), glm::normalize(target + aside - eye())};
}

glm::vec3 Camera::point_under(glm::vec2 screen, float height) const {
    const Sightline line = sightline(screen);
    return line.origin + line.direction * ((height - line.origin.z) / std::min(line.direction.z, -0.01F));
}

std::optional<glm::vec2> Camera::to_screen(glm::vec3 point) const {
    const glm::vec4 clip = projection() * (view() * glm::vec4(point, 1));
    if (clip.w <= 0) return std::nullopt;
    return glm::vec2(1 + clip.x / clip.w, 1 - clip.y / clip.w) / 2.0F;
}

void Camera::zoom(float notches) {
    constexpr float least_span_metres = 3;
    constexpr float most_span_metres = 4000;
    span = std::clamp(span * std::pow(0.85F, notches), least_span_metres, most_span_metres);
}

// A point is in view if each of its clip coordinates is between -w and w. Each of those six inequalities is a
// plane: the last row of the matrix, plus or minus another.
Frustum::Frustum(const Camera& camera) {
    const glm::mat4 rows = glm::transpose(camera.projection() * camera.view());
    for (int axis = 0; axis < 3; ++axis) {
        planes_[2 * axis] = rows[3] + rows[axis];
        planes_[2 * axis + 1] = rows[3] - rows[axis];
    }
}

// A box is outside if even its corner that is farthest along some plane's normal is behind that plane. This
// may keep a box that lies just off a corner of the frustum, but never drops one that is in view.
bool Frustum::touches(const Bounds& bounds) const {
    return !bounds.empty() && std::ranges::all_of(planes_, [&](const glm::vec4& plane) {
        const glm::vec3 farthest =
            glm::mix(bounds.low, bounds.high, glm::greaterThan(glm::vec3(plane), glm::vec3(0)));
        return glm::dot(plane, glm::vec4(farthest, 1)) >= 0;
    });
}

std::vector<Area> split_screen(std::uint32_t views) {
    LOCKSTEP_ASSERT(views >= 1 && views <= 4, "a window holds 1 to 4 views");
    const glm::vec2 size{views > 1 ? 0.5F : 1.0F, views > 2 ? 0.5F : 1.0F};
    std::vector<Area> areas(views);
    for (std::uint32_t i = 0; i < views; ++i) areas[i] = {{i % 2 == 0 ? 0 : 0.5F, i < 2 ? 0 : 0.5F}, size};
    return areas;
}

}  // namespace lockstep::present
