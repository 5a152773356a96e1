#pragma once

#include <span>
#include <vector>

#include "base/radix_sort.hpp"
#include "physics/geometry.hpp"

namespace lockstep::physics {

/// A bounding volume hierarchy over shapes that seldom change. No answer may depend on the order in which it
/// visits them.
class ShapeTree {
public:
    /// It allocates only while it grows.
    void build(std::span<const ConvexShape> shapes);

    std::span<const ConvexShape> shapes() const { return shapes_; }

    /// Whether `test(shape)` holds for some shape whose bounds pass `enters(low, high)`.
    ///
    /// It is a stackless walk by skip links. The nodes are in depth-first order, so to enter a node is to go
    /// on to the next, and to pass it by is to jump to its `skip`. A leaf has no subtree, so that is the next
    /// node.
    template <class Enters, class Test>
    bool any_of(const Enters& enters, const Test& test) const {
        for (std::uint32_t at = 0; at < nodes_.size();) {
            const Node& node = nodes_[at];
            const bool entered = enters(node.low, node.high);
            if (entered && node.shape != no_shape && test(shapes_[node.shape])) return true;
            at = entered ? at + 1 : node.skip;
        }
        return false;
    }

    /// The test for `any_of` of meeting a box.
    static auto meets(Point low, Point high) {
        // The sign bit is set if any of the four is negative.
        return [=](Point from, Point to) {
            return ((to.x - low.x) | (to.y - low.y) | (high.x - from.x) | (high.y - from.y)) >= 0;
        };
    }

private:
    static constexpr std::uint32_t no_shape = UINT32_MAX;

    struct Node {
        Point low;
        Point high;
        std::uint32_t shape = no_shape;
        /// The first node after this one's subtree.
        std::uint32_t skip = 0;
    };
    struct Leaf {
        std::uint64_t code = 0;
        std::uint32_t shape = 0;
    };

    void add_subtree(std::span<const Leaf> leaves);

    std::vector<ConvexShape> shapes_;
    std::vector<Node> nodes_;
    std::vector<Leaf> leaves_;
    detail::RadixSort<Leaf> sort_;
};

}  // namespace lockstep::physics
