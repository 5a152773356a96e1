#include "physics/wall_tree.hpp"

#include <utility>

#include "physics/radix_sort.hpp"

namespace lockstep::physics {

WallTree::WallTree(std::vector<Wall> walls) : walls_(std::move(walls)) {
    std::vector<Node> leaves;
    for (const Wall& wall : walls_) {
        const ConvexShape& box = shapes_.emplace_back(shape_of(wall));
        const Point axis{std::abs(box.axis.x), std::abs(box.axis.y)};
        const Point extent{along(box.half, axis) + rounding_margin,
                           along(box.half, {axis.y, axis.x}) + rounding_margin};
        leaves.push_back(
            {box.centre - extent, box.centre + extent, static_cast<std::uint32_t>(leaves.size())});
    }
    if (!leaves.empty()) add_subtree(std::move(leaves));
}

// Splits the walls at the median of their centres along the longer side of their bounds, so the tree is
// balanced however they lie.
void WallTree::add_subtree(std::vector<Node> leaves) {
    Node node = leaves.front();
    for (const Node& leaf : leaves) {
        node.low = {std::min(node.low.x, leaf.low.x), std::min(node.low.y, leaf.low.y)};
        node.high = {std::max(node.high.x, leaf.high.x), std::max(node.high.y, leaf.high.y)};
    }
    const std::size_t place = nodes_.size();
    nodes_.push_back(node);
    if (leaves.size() > 1) {
        const Point size = node.high - node.low;
        const Raw Point::* axis = size.x > size.y ? &Point::x : &Point::y;
        std::vector<Node> spare;
        radix_sort(leaves, spare, [&](const Node& leaf) {
            return static_cast<std::uint64_t>(leaf.low.*axis + leaf.high.*axis - 2 * node.low.*axis);
        });
        const auto middle = leaves.begin() + static_cast<std::ptrdiff_t>(leaves.size() / 2);
        add_subtree({leaves.begin(), middle});
        add_subtree({middle, leaves.end()});
    }
    nodes_[place].skip = static_cast<std::uint32_t>(nodes_.size());
}

// A stackless walk by skip links. The nodes are in depth-first order, so to enter a node is to go on to the
// next, and to pass it by is to jump to its `skip`. A leaf has no subtree, so its `skip` is the next node.
// The test is of the node's box against the segment's, which is loose for a long diagonal but needs no
// division.
const ConvexShape* WallTree::cast(Segment& segment, Fixed z) const {
    const Point from = segment.from;
    const Point to = segment.at(segment.length);
    const Point low{std::min(from.x, to.x), std::min(from.y, to.y)};
    const Point high{std::max(from.x, to.x), std::max(from.y, to.y)};
    const ConvexShape* first = nullptr;
    for (std::uint32_t at = 0; at < nodes_.size();) {
        const Node& node = nodes_[at];
        // The sign bit is set if any of the four is negative.
        if (((node.high.x - low.x) | (node.high.y - low.y) | (high.x - node.low.x) | (high.y - node.low.y)) <
            0) {
            at = node.skip;
            continue;
        }
        ++at;
        const bool is_leaf = node.skip == at;
        if (!is_leaf || z < 0 || z >= walls_[node.wall].height) continue;
        const ConvexShape* box = &shapes_[node.wall];
        const Raw distance = enter_box(segment, *box);
        // On a tie the earlier wall wins, whatever order the tree has put them in.
        if (distance < segment.length || (distance == segment.length && (first == nullptr || box < first))) {
            segment.length = distance;
            first = box;
        }
    }
    return first;
}

}  // namespace lockstep::physics
