#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <lockstep/present/camera.hpp>

namespace lockstep::present {

/// A bounding volume hierarchy over a list, for frustum culling. It has no pointers: box `i` of a level
/// encloses the `fan` boxes from `i * fan` on in the level below, so refitting is one pass. It is tight when
/// neighbours in the list are near each other, as they are in the order of `morton_code`.
class BoundsTree {
public:
    /// Takes the items' boxes from `leaves()`.
    void refit();
    std::vector<Bounds>& leaves() { return levels_.front(); }

    /// Calls `visit(index)` for each item that the frustum touches.
    template <class Visit>
    void search(const Frustum& frustum, Visit visit) const {
        search(frustum, levels_.size() - 1, 0, visit);
    }

private:
    static constexpr std::size_t fan = 8;

    template <class Visit>
    void search(const Frustum& frustum, std::size_t level, std::size_t first, Visit& visit) const {
        const std::vector<Bounds>& boxes = levels_[level];
        for (std::size_t i = first; i < first + fan && i < boxes.size(); ++i) {
            if (!frustum.touches(boxes[i])) continue;
            level == 0 ? visit(i) : search(frustum, level - 1, i * fan, visit);
        }
    }

    std::vector<std::vector<Bounds>> levels_{1};
};

/// The place of a point on a Z-order curve through the ground plane, in cells of a metre. Near points mostly
/// have near codes.
std::uint32_t morton_code(glm::vec3 position);

}  // namespace lockstep::present
