#pragma once

#include <vector>

#include "physics/geometry.hpp"

namespace lockstep::physics {

/// The walls of a world, under a tree of bounding boxes.
class WallTree {
public:
    explicit WallTree(std::vector<Wall> walls);

    const std::vector<Wall>& walls() const { return walls_; }
    const std::vector<Figure>& figures() const { return figures_; }

    /// The first wall on the segment at height `z`, to which the segment is cut; null if there is none.
    const Figure* cast(Segment& segment, Fixed z) const;

private:
    /// Children follow their parent, so a node with none is followed by `next`.
    struct Node {
        Point low;
        Point high;
        std::uint32_t wall = 0;
        std::uint32_t next = 0;
    };

    void add_subtree(std::vector<Node> leaves);

    std::vector<Wall> walls_;
    std::vector<Figure> figures_;
    std::vector<Node> nodes_;
};

}  // namespace lockstep::physics
