#include "physics/wall_tree.hpp"

#include <utility>

namespace lockstep::physics {

WallTree::WallTree(std::vector<Wall> walls) : walls_(std::move(walls)) {
    std::vector<ConvexShape> boxes;
    boxes.reserve(walls_.size());
    for (const Wall& wall : walls_) boxes.push_back(shape_of(wall));
    tree_.build(boxes);
}

// The test is of each node's box against the segment's, which is loose for a long diagonal but needs no
// division.
const ConvexShape* WallTree::cast(Segment& segment, Fixed z) const {
    const Point from = segment.from;
    const Point to = segment.at(segment.length);
    const Point low{std::min(from.x, to.x), std::min(from.y, to.y)};
    const Point high{std::max(from.x, to.x), std::max(from.y, to.y)};
    const ConvexShape* first = nullptr;
    tree_.any_of(ShapeTree::meets(low, high), [&](const ConvexShape& box) {
        if (z < 0 || z >= walls_[static_cast<std::size_t>(&box - shapes().data())].height) return false;
        const Raw distance = enter_box(segment, box);
        // On a tie the earlier wall wins, whatever order the tree has put them in.
        if (distance < segment.length || (distance == segment.length && (first == nullptr || &box < first))) {
            segment.length = distance;
            first = &box;
        }
        return false;
    });
    return first;
}

}  // namespace lockstep::physics
