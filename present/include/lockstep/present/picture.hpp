#pragma once

#include <cstdint>
#include <vector>

#include <lockstep/present/transform.hpp>
#include <lockstep/sim/base/entity.hpp>

namespace lockstep::present {

/// Each fills the cube from -0.5 to 0.5. Cylinders and cones stand along z, and a cone's tip is up.
enum class Shape : std::uint8_t { box, sphere, cylinder, cone };

/// One lit part of a model.
struct Solid {
    Shape shape;
    /// Where the shape's bottom and its top go. They differ in a skinned part, whose points blend by height.
    glm::mat4 bottom, top;
    Color color;
    /// It shines by itself.
    bool glow;
    Entity entity;
};

/// A soft disc that faces the camera.
struct Sprite {
    glm::vec3 position;
    float radius;
    Color color;
    /// It adds light, rather than hiding what is behind it.
    bool glow;
};

struct Beam {
    glm::vec3 from, to;
    float width;
    Color color;
};

/// A soft disc on the ground.
struct Decal {
    glm::vec3 position;
    float radius;
    Color color;
};

struct Light {
    glm::vec3 position;
    float radius;
    /// Its opacity is its strength.
    Color color;
};

/// All that one camera sees in one frame, for any renderer.
struct Picture {
    std::vector<Solid> solids;
    std::vector<Sprite> sprites;
    std::vector<Beam> beams;
    std::vector<Decal> decals;
    std::vector<Light> lights;

    /// Keeps the memory.
    void clear() {
        solids.clear();
        sprites.clear();
        beams.clear();
        decals.clear();
        lights.clear();
    }
};

}  // namespace lockstep::present
