#pragma once

#include <cstdint>
#include <vector>

#include <lockstep/present/picture.hpp>

namespace lockstep::present::detail {

struct MeshPoint {
    glm::vec3 position, normal;
};

/// Triangles that run anticlockwise when seen from outside.
struct Mesh {
    std::vector<MeshPoint> points;
    std::vector<std::uint32_t> indices;
};

const Mesh& mesh_of(Shape shape);

}  // namespace lockstep::present::detail
