#pragma once

#include <vector>

#include "physics/shape_tree.hpp"

namespace lockstep::physics {

/// The walls of a world, under a bounding volume hierarchy. Walls never move, so it is built once.
class WallTree {
public:
    explicit WallTree(std::vector<Wall> walls);

    const std::vector<Wall>& walls() const { return walls_; }
    std::span<const ConvexShape> shapes() const { return tree_.shapes(); }
    const ShapeTree& tree() const { return tree_; }

    /// The first wall on the segment at height `z`, to which the segment is cut; null if there is none.
    const ConvexShape* cast(Segment& segment, Fixed z) const;

private:
    std::vector<Wall> walls_;
    ShapeTree tree_;
};

}  // namespace lockstep::physics
