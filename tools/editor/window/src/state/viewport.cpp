#include "state/viewport.hpp"

#include <algorithm>
#include <cmath>

#include <glm/common.hpp>

#include <lockstep/sim/base/limits.hpp>

namespace lockstep::editor {
namespace {

constexpr float world_reach_metres = limits::coordinate;
constexpr float least_pixels_per_metre = 0.25F;
constexpr float most_pixels_per_metre = 300;
const glm::vec2 y_up(1, -1);

Fixed within_world(float metres) {
    return Fixed::from_float(std::clamp(metres, -world_reach_metres, world_reach_metres));
}

}  // namespace

glm::vec2 to_metres(Vec2 point) { return present::to_float(point); }

glm::vec2 Viewport::pixel_of(glm::vec2 metres) const {
    return corner + size / 2.0F + (metres - centre) * y_up * pixels_per_metre;
}

Vec2 Viewport::point_at(glm::vec2 pixel) const {
    const glm::vec2 metres = centre + (pixel - corner - size / 2.0F) * y_up / pixels_per_metre;
    return {within_world(metres.x), within_world(metres.y)};
}

Fixed Viewport::length_of(float pixels) const { return within_world(pixels / pixels_per_metre); }

present::Camera Viewport::camera() const {
    return {.target = {centre, 0},
            .span = size.y / pixels_per_metre,
            .top_down = true,
            .aspect = size.x / size.y};
}

void Viewport::pan(glm::vec2 pixels) {
    centre = glm::clamp(centre - pixels * y_up / pixels_per_metre, -world_reach_metres, world_reach_metres);
}

void Viewport::zoom(float notches, glm::vec2 pixel) {
    const glm::vec2 held = to_metres(point_at(pixel));
    pixels_per_metre =
        std::clamp(pixels_per_metre * std::pow(1.2F, notches), least_pixels_per_metre, most_pixels_per_metre);
    pan(pixel - pixel_of(held));
}

void Viewport::fit(glm::vec2 low, glm::vec2 high) {
    const glm::vec2 scale = size / glm::max((high - low) * 1.05F + 4.0F, 16.0F);
    centre = (low + high) / 2.0F;
    pixels_per_metre = std::clamp(std::min(scale.x, scale.y), least_pixels_per_metre, most_pixels_per_metre);
}

}  // namespace lockstep::editor
