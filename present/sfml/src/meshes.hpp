#pragma once

#include <cstdint>
#include <vector>

#include <lockstep/present/picture.hpp>

namespace lockstep::present::detail {

struct MeshPoint {
    glm::vec3 position, normal;
};

/// Triangles that run anticlockwise when seen from outside.
struct ShapeMesh {
    std::vector<MeshPoint> points;
    std::vector<std::uint32_t> indices;
};

/// A solid that is wider gets a rounder mesh.
const ShapeMesh& mesh_of(Shape shape, float width_metres);

}  // namespace lockstep::present::detail
