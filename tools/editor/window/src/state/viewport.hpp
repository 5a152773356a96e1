#pragma once

#include <glm/vec2.hpp>

#include <lockstep/present/camera.hpp>
#include <lockstep/sim/math/vector.hpp>

namespace lockstep::editor {

glm::vec2 to_metres(Vec2 point);

/// A rectangle of the window that looks straight down on a level.
struct Viewport {
    /// In pixels.
    glm::vec2 corner{0};
    glm::vec2 size{1};
    /// In metres.
    glm::vec2 centre{0};
    float pixels_per_metre = 16;

    glm::vec2 pixel_of(glm::vec2 metres) const;
    /// Kept within the world, however far out the pixel lies.
    Vec2 point_at(glm::vec2 pixel) const;
    Vec2 least() const { return point_at(corner + glm::vec2(0, size.y)); }
    Vec2 most() const { return point_at(corner + glm::vec2(size.x, 0)); }
    /// The length that so many pixels span.
    Fixed length_of(float pixels) const;
    present::Camera camera() const;

    void pan(glm::vec2 pixels);
    /// What lies under `pixel` stays there.
    void zoom(float notches, glm::vec2 pixel);
    void fit(glm::vec2 low, glm::vec2 high);
};

}  // namespace lockstep::editor
