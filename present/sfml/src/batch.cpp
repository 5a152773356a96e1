#include "batch.hpp"

#include <span>

#include <SFML/OpenGL.hpp>
#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>

#include "meshes.hpp"

namespace lockstep::present::detail {
namespace {

/// Carries normals as the inverse transpose does, up to scale, and also exists for a flattened solid.
glm::mat3 cofactors(const glm::mat3& m) {
    return {glm::cross(m[1], m[2]), glm::cross(m[2], m[0]), glm::cross(m[0], m[1])};
}

/// A point of the unit cube on the side that it faces most, as that side is seen from outside.
glm::vec2 box_uv(const MeshPoint& point) {
    const glm::vec3 facing = glm::abs(point.normal);
    const glm::vec3& at = point.position;
    if (facing.z >= std::max(facing.x, facing.y)) return {0.5F + at.x, 0.5F - at.y};
    if (facing.x > facing.y) return {0.5F + at.y * glm::sign(point.normal.x), 0.5F - at.z};
    return {0.5F - at.x * glm::sign(point.normal.y), 0.5F - at.z};
}

}  // namespace

void Batch::clear() {
    vertices_.clear();
    indices_.clear();
}

void Batch::add_solid(const Solid& solid, Color color, float glow) {
    const ShapeMesh& mesh = mesh_of(solid.shape, glm::length(solid.bottom[0]));
    const auto first = static_cast<std::uint32_t>(vertices_.size());
    const bool skinned = solid.bottom != solid.top;
    const glm::mat3 low = cofactors(glm::mat3(solid.bottom));
    const glm::mat3 high = cofactors(glm::mat3(solid.top));
    for (const MeshPoint& point : mesh.points) {
        const glm::vec4 local(point.position, 1);
        glm::vec3 position(solid.bottom * local);
        glm::vec3 normal = low * point.normal;
        if (skinned) {
            const float height = point.position.z + 0.5F;
            position = glm::mix(position, glm::vec3(solid.top * local), height);
            normal = glm::mix(normal, high * point.normal, height);
        }
        vertices_.push_back({position, normal, color, glow, solid.texture ? box_uv(point) : glm::vec2(0)});
    }
    for (const std::uint32_t index : mesh.indices) indices_.push_back(first + index);
}

void Batch::add_surface(const Surface& surface, std::span<const Surface::Point> points, Color color,
                        float glow) {
    const auto first = static_cast<std::uint32_t>(vertices_.size());
    std::size_t next = surface.first_point;
    for (const Mesh::Vertex& vertex : surface.mesh->vertices) {
        const Surface::Point& point = points[next++];
        vertices_.push_back({point.position, point.normal, color * vertex.color, glow, vertex.uv});
    }
    for (const std::uint32_t index : surface.mesh->indices) indices_.push_back(first + index);
}

void Batch::add_billboard(const Billboard& board, glm::vec3 up, Color color) {
    const glm::vec3 half = up * board.size.y / 2.0F;
    // A little above the ground, which would hide one that is seen from straight above.
    add_patch(board.foot + half + glm::vec3(0, 0, 0.05F), {board.size.x / 2, 0, 0}, half, color, 1);
    for (Vertex& vertex : std::span(vertices_).last(4))
        vertex.uv = {vertex.normal.x < 0 ? board.left : board.right, vertex.normal.y < 0 ? 0.998F : 0.002F};
}

void Batch::add_flat(const std::array<glm::vec3, 4>& corners, Color color) {
    const auto first = static_cast<std::uint32_t>(vertices_.size());
    for (const glm::vec3& corner : corners) vertices_.push_back({corner, glm::vec3(0), color, 0});
    for (const std::uint32_t corner : {0, 1, 2, 0, 2, 3}) indices_.push_back(first + corner);
}

void Batch::add_patch(glm::vec3 centre, glm::vec3 across, glm::vec3 along, Color color, float glow) {
    const auto first = static_cast<std::uint32_t>(vertices_.size());
    for (const float v : {-1.0F, 1.0F}) {
        for (const float u : {-1.0F, 1.0F})
            vertices_.push_back({centre + across * u + along * v, {u, v, 0}, color, glow});
    }
    for (const std::uint32_t corner : {0, 1, 3, 0, 3, 2}) indices_.push_back(first + corner);
}

void Batch::add_ribbon(glm::vec3 from, glm::vec3 to, glm::vec3 aside, Color color) {
    add_patch((from + to) / 2.0F, (to - from) / 2.0F, aside, color, 1);
    for (Vertex& vertex : std::span(vertices_).last(4)) vertex.normal.x = 0;
}

void Batch::draw() const {
    if (indices_.empty()) return;
    const Vertex& first = vertices_.front();
    glVertexPointer(3, GL_FLOAT, sizeof(Vertex), &first.position);
    glNormalPointer(GL_FLOAT, sizeof(Vertex), &first.normal);
    glColorPointer(4, GL_FLOAT, sizeof(Vertex), &first.color);
    glTexCoordPointer(3, GL_FLOAT, sizeof(Vertex), &first.glow);
    glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(indices_.size()), GL_UNSIGNED_INT, indices_.data());
}

}  // namespace lockstep::present::detail
