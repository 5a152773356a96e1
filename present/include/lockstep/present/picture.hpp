#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include <glm/ext/vector_float2.hpp>

#include <lockstep/present/transform.hpp>
#include <lockstep/sim/base/entity.hpp>
#include <lockstep/sim/scene.hpp>

namespace lockstep::present {

/// Each fills the cube from -0.5 to 0.5. Cylinders and cones stand along z, and a cone's tip is up.
enum class Shape : std::uint8_t { box, sphere, cylinder, cone };

/// Rows from the top, of red, green, blue and opacity. A pixel that is less than half opaque is a hole.
struct Texture {
    std::uint32_t width = 0, height = 0;
    Bytes rgba;
};

/// Triangles of one material.
struct Mesh {
    struct Vertex {
        glm::vec3 position{0}, normal{0};
        glm::vec2 uv{0};
        Color color{1};
        /// Of its skin.
        glm::vec<4, std::uint16_t> joints{0};
        glm::vec4 weights{0};
    };

    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;
    std::shared_ptr<const Texture> texture;
};

/// One lit part of a model.
struct Solid {
    Shape shape;
    /// Where the shape's bottom and its top go. They differ in a skinned part, whose points blend by height.
    glm::mat4 bottom, top;
    Color color;
    /// It shines by itself.
    bool glow;
    Entity entity;
    /// Laid on each of its six sides.
    std::shared_ptr<const Texture> texture;
};

/// A mesh as it is posed now.
struct Surface {
    struct Point {
        glm::vec3 position, normal;
    };

    /// The looks own it.
    const Mesh* mesh;
    /// Where its vertices start in `Picture::points`.
    std::size_t first_point;
    Bounds bounds;
    Color color;
    bool glow;
    Entity entity;
};

/// An image that faces the camera, and stands on `foot`.
struct Billboard {
    glm::vec3 foot;
    glm::vec2 size;
    std::shared_ptr<const Texture> texture;
    /// The part of the texture's width that it shows.
    float left = 0, right = 1;
    Color color{1};
    Entity entity;
};

/// A gauge that faces the camera, over everything else.
struct Bar {
    glm::vec3 position;
    float width;
    /// From 0 to 1.
    float fill;
    Color color;
    /// 0 for the top one of an entity.
    int row = 0;
};

/// A circle on the ground.
struct Ring {
    glm::vec3 position;
    float radius;
    Color color;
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
    std::vector<Surface> surfaces;
    std::vector<Surface::Point> points;
    std::vector<Billboard> billboards;
    std::vector<Bar> bars;
    std::vector<Ring> rings;
    /// Null for none.
    std::shared_ptr<const Fog> fog;

    /// Keeps the memory.
    void clear() {
        solids.clear();
        sprites.clear();
        beams.clear();
        decals.clear();
        lights.clear();
        surfaces.clear();
        points.clear();
        billboards.clear();
        bars.clear();
        rings.clear();
        fog.reset();
    }
};

}  // namespace lockstep::present
