#pragma once

#include <vector>

#include "physics/geometry.hpp"

namespace lockstep::physics {

/// The walls of a world, under a bounding volume hierarchy. Walls never move, so it is built once.
class WallTree {
public:
    explicit WallTree(std::vector<Wall> walls);

    const std::vector<Wall>& walls() const { return walls_; }
    const std::vector<ConvexShape>& shapes() const { return shapes_; }

    /// The first wall on the segment at height `z`, to which the segment is cut; null if there is none.
    const ConvexShape* cast(Segment& segment, Fixed z) const;

private:
    /// Nodes are stored depth first, so a node's first child is the next one.
    struct Node {
        Point low;
        Point high;
        /// Only for a leaf.
        std::uint32_t wall = 0;
        /// The first node after this one's subtree.
        std::uint32_t skip = 0;
    };

    void add_subtree(std::vector<Node> leaves);

    std::vector<Wall> walls_;
    std::vector<ConvexShape> shapes_;
    std::vector<Node> nodes_;
};

}  // namespace lockstep::physics
