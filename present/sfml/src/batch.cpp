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

}  // namespace

void Batch::clear() {
    vertices_.clear();
    indices_.clear();
}

void Batch::add_solid(const Solid& solid, Color color, float glow) {
    const Mesh& mesh = mesh_of(solid.shape, glm::length(solid.bottom[0]));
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
        vertices_.push_back({position, normal, color, glow});
    }
    for (const std::uint32_t index : mesh.indices) indices_.push_back(first + index);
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
    glTexCoordPointer(1, GL_FLOAT, sizeof(Vertex), &first.glow);
    glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(indices_.size()), GL_UNSIGNED_INT, indices_.data());
}

}  // namespace lockstep::present::detail
