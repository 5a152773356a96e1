#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include <lockstep/present/picture.hpp>

namespace lockstep::present::detail {

/// Triangles in world space, gathered for one draw call.
class Batch {
public:
    /// Keeps the memory.
    void clear();

    /// `glow` is how far it shines by itself, from 0 to 1.
    void add_solid(const Solid& solid, Color color, float glow);
    /// `points` are its picture's.
    void add_surface(const Surface& surface, std::span<const Surface::Point> points, Color color, float glow);
    /// `up` is the camera's.
    void add_billboard(const Billboard& board, glm::vec3 up, Color color);
    /// Four corners in a ring, in one colour to their edges.
    void add_flat(const std::array<glm::vec3, 4>& corners, Color color);
    /// The parallelogram `centre` ± `across` ± `along`, whose corners carry (±1, ±1) in their normals.
    void add_patch(glm::vec3 centre, glm::vec3 across, glm::vec3 along, Color color, float glow);
    /// As a patch, but only the second number varies, so that it does not fade towards its ends.
    void add_ribbon(glm::vec3 from, glm::vec3 to, glm::vec3 aside, Color color);

    void draw() const;

private:
    struct Vertex {
        glm::vec3 position, normal;
        Color color;
        float glow;
        glm::vec2 uv{0};
    };

    std::vector<Vertex> vertices_;
    std::vector<std::uint32_t> indices_;
};

}  // namespace lockstep::present::detail
