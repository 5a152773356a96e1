#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <lockstep/present/camera.hpp>

namespace lockstep::present {

/// A hierarchy of boxes over a list. It is tight when neighbours in the list are near each other.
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

/// A place on a curve through the ground plane that keeps near points near in order.
std::uint32_t curve_order(glm::vec3 position);

}  // namespace lockstep::present
