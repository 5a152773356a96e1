#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include <glm/ext/vector_float2.hpp>

#include <lockstep/present/transform.hpp>

namespace lockstep::present {

struct Sightline {
    glm::vec3 origin;
    /// A unit vector.
    glm::vec3 direction;
};

/// Looks at a point from the south, tilted or from straight above, so that +x is right and +y is up the
/// screen. Screen points run from (0, 0) at the top left to (1, 1).
struct Camera {
    glm::vec3 target{0};
    /// The metres that the picture spans from top to bottom, at the target.
    float span = 24;
    /// Above the horizon.
    float tilt_degrees = 55;
    /// Straight down, without perspective.
    bool top_down = false;
    /// Width over height.
    float aspect = 16.0F / 9;

    glm::vec3 eye() const;
    glm::mat4 view() const;
    glm::mat4 projection() const;

    Sightline sightline(glm::vec2 screen) const;
    /// The point at `height` that is under a screen point.
    glm::vec3 point_under(glm::vec2 screen, float height = 0) const;
    /// Nothing if the point is behind the camera.
    std::optional<glm::vec2> to_screen(glm::vec3 point) const;

    /// By notches of a wheel, towards the target.
    void zoom(float notches);
};

/// What a camera can see.
class Frustum {
public:
    explicit Frustum(const Camera& camera);
    bool touches(const Bounds& bounds) const;
    bool touches(glm::vec3 centre, float radius) const {
        return touches(Bounds{centre - radius, centre + radius});
    }

private:
    std::array<glm::vec4, 6> planes_;
};

/// A part of the window, in screen points.
struct Area {
    glm::vec2 corner{0};
    glm::vec2 size{1};

    bool contains(glm::vec2 point) const {
        return point.x >= corner.x && point.y >= corner.y && point.x < corner.x + size.x &&
               point.y < corner.y + size.y;
    }
};

/// One picture of a stage.
struct View {
    Area area;
    Camera camera;
    /// Whose sight, fog and HUD it shows. With none, it shows every entity, and the HUD that is for everyone.
    std::optional<std::uint32_t> player;
};

/// Divides the window among 1 to 4 views.
std::vector<Area> split_screen(std::uint32_t views);

}  // namespace lockstep::present
