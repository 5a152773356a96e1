#include "meshes.hpp"

#include <array>
#include <cmath>
#include <numbers>

#include <glm/geometric.hpp>

namespace lockstep::present::detail {
namespace {

constexpr float half_turn = std::numbers::pi_v<float>;

/// A point of an outline that turns about z, with its normal.
struct Ring {
    float radius, z, outward, upward;
};

/// `rings` run from the bottom to the top. Two in one place make a sharp edge.
ShapeMesh lathe(const std::vector<Ring>& rings, std::uint32_t sides) {
    ShapeMesh mesh;
    for (const Ring& ring : rings) {
        for (std::uint32_t side = 0; side < sides; ++side) {
            const float angle = 2 * half_turn * static_cast<float>(side) / static_cast<float>(sides);
            const glm::vec2 out{std::cos(angle), std::sin(angle)};
            mesh.points.push_back({{out * ring.radius, ring.z}, {out * ring.outward, ring.upward}});
        }
    }
    for (std::uint32_t row = 0; row + 1 < rings.size(); ++row) {
        const Ring& low = rings[row];
        const Ring& high = rings[row + 1];
        if (low.radius == high.radius && low.z == high.z) continue;
        for (std::uint32_t side = 0; side < sides; ++side) {
            const std::uint32_t a = row * sides + side;
            const std::uint32_t b = row * sides + (side + 1) % sides;
            if (low.radius > 0) mesh.indices.insert(mesh.indices.end(), {a, b, b + sides});
            if (high.radius > 0) mesh.indices.insert(mesh.indices.end(), {a, b + sides, a + sides});
        }
    }
    return mesh;
}

ShapeMesh sphere_mesh(std::uint32_t sides) {
    const std::uint32_t bands = sides / 2;
    std::vector<Ring> rings;
    for (std::uint32_t band = 0; band <= bands; ++band) {
        const float angle = half_turn * static_cast<float>(band) / static_cast<float>(bands);
        const float outward = band == bands ? 0 : std::sin(angle);
        rings.push_back({outward / 2, -std::cos(angle) / 2, outward, -std::cos(angle)});
    }
    return lathe(rings, sides);
}

ShapeMesh box_mesh() {
    ShapeMesh mesh;
    for (int face = 0; face < 6; ++face) {
        glm::vec3 normal{0};
        glm::vec3 across{0};
        normal[face % 3] = face < 3 ? 1 : -1;
        across[(face + 1) % 3] = 1;
        const glm::vec3 along = glm::cross(normal, across);
        const auto first = static_cast<std::uint32_t>(mesh.points.size());
        for (const float v : {-1.0F, 1.0F}) {
            for (const float u : {-1.0F, 1.0F})
                mesh.points.push_back({(normal + across * u + along * v) / 2.0F, normal});
        }
        for (const std::uint32_t corner : {0, 1, 3, 0, 3, 2}) mesh.indices.push_back(first + corner);
    }
    return mesh;
}

std::array<ShapeMesh, 4> meshes_with(std::uint32_t sides) {
    constexpr Ring floor_centre{0, -0.5F, 0, -1};
    constexpr Ring floor_rim{0.5F, -0.5F, 0, -1};
    const std::vector<Ring> cylinder{floor_centre,       floor_rim,          {0.5F, -0.5F, 1, 0},
                                     {0.5F, 0.5F, 1, 0}, {0.5F, 0.5F, 0, 1}, {0, 0.5F, 0, 1}};
    const std::vector<Ring> cone{floor_centre, floor_rim, {0.5F, -0.5F, 1, 0.5F}, {0, 0.5F, 1, 0.5F}};
    return {box_mesh(), sphere_mesh(sides), lathe(cylinder, sides), lathe(cone, sides)};
}

}  // namespace

const ShapeMesh& mesh_of(Shape shape, float width_metres) {
    static const std::array<ShapeMesh, 4> coarse = meshes_with(10);
    static const std::array<ShapeMesh, 4> fine = meshes_with(28);
    return (width_metres > 1 ? fine : coarse).at(static_cast<std::size_t>(shape));
}

}  // namespace lockstep::present::detail
