#include "physics/shape_tree.hpp"

namespace lockstep::physics {
namespace {

/// The bits of x and y by turns, so that points which are near in this order are near on the ground.
std::uint64_t morton_code(Point point) {
    const auto x = static_cast<std::uint64_t>(point.x + world_edge);
    const auto y = static_cast<std::uint64_t>(point.y + world_edge);
    std::uint64_t code = 0;
    for (int bit = 0; bit < 31; ++bit) code |= (x >> bit & 1) << 2 * bit | (y >> bit & 1) << (2 * bit + 1);
    return code;
}

}  // namespace

void ShapeTree::build(std::span<const ConvexShape> shapes) {
    shapes_.assign(shapes.begin(), shapes.end());
    leaves_.clear();
    for (std::uint32_t index = 0; index < shapes.size(); ++index)
        leaves_.push_back({morton_code(shapes[index].centre), index});
    sort_(leaves_, [](const Leaf& leaf) { return leaf.code; });
    nodes_.clear();
    if (!leaves_.empty()) add_subtree(leaves_);
}

// It splits where the highest bit in which the codes differ changes, which halves a square of the ground.
void ShapeTree::add_subtree(std::span<const Leaf> leaves) {
    const std::size_t place = nodes_.size();
    nodes_.emplace_back();
    if (leaves.size() == 1) {
        const ConvexShape& shape = shapes_[leaves[0].shape];
        const Point extent{extent_along(shape, {unit_one, 0}) + rounding_margin,
                           extent_along(shape, {0, unit_one}) + rounding_margin};
        nodes_[place] = {shape.centre - extent, shape.centre + extent, leaves[0].shape};
    } else {
        const std::uint64_t bit = std::bit_floor(leaves.front().code ^ leaves.back().code);
        const auto is_low = [bit](const Leaf& leaf) { return (leaf.code & bit) == 0; };
        const std::size_t count =
            bit == 0 ? leaves.size() / 2
                     : static_cast<std::size_t>(std::partition_point(leaves.begin(), leaves.end(), is_low) -
                                                leaves.begin());
        add_subtree(leaves.first(count));
        const std::size_t second = nodes_.size();
        add_subtree(leaves.subspan(count));
        const Node& a = nodes_[place + 1];
        const Node& b = nodes_[second];
        nodes_[place] = {{std::min(a.low.x, b.low.x), std::min(a.low.y, b.low.y)},
                         {std::max(a.high.x, b.high.x), std::max(a.high.y, b.high.y)}};
    }
    nodes_[place].skip = static_cast<std::uint32_t>(nodes_.size());
}

}  // namespace lockstep::physics
