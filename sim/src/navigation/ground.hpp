#pragma once

#include <optional>
#include <vector>

#include "physics/shape_tree.hpp"

namespace lockstep::navigation {

using physics::ConvexShape;
using physics::Point;
using physics::Raw;

/// What a world has put on the ground since its walls, as one kind of agent sees it.
struct Layout {
    std::vector<ConvexShape> obstacles;
    std::vector<ConvexShape> patches;
    /// Of a metre in each patch, with 16 fraction bits.
    std::vector<Raw> costs;

    friend bool operator==(const Layout&, const Layout&) = default;
};

/// The exact questions about the ground, for an agent that is a disc of any radius. They change nothing, so
/// several threads may ask at once.
class Ground {
public:
    /// `walls` must outlive it.
    explicit Ground(const physics::ShapeTree& walls) : walls_(&walls) {}

    const Layout& layout() const { return layout_; }
    void lay_out(const Layout& layout);

    /// Whether `test(shape)` holds for a wall or an obstacle that is within `reach` of the point.
    template <class Test>
    bool any_near(Point point, Raw reach, const Test& test) const {
        return any_blocker(
            physics::ShapeTree::meets(point - Point{reach, reach}, point + Point{reach, reach}),
            [&](const ConvexShape& shape) { return within(shape, point, reach) && test(shape); });
    }
    bool is_free(Point point, Raw radius) const {
        return !any_near(point, radius - 1, [](const ConvexShape&) { return true; });
    }
    /// Whether the agent can go straight from one point to the other. If it starts too near to something, it
    /// may go any way that does not lead nearer.
    bool line_of_walk(Point from, Point to, Raw radius) const;
    /// A free point beside the things that `point` is too near to, if a few pushes lead to one.
    std::optional<Point> pushed_out(Point point, Raw radius) const;

    /// The length of a straight walk, with the part in each patch weighted by its cost.
    Raw cost(Point from, Point to) const;
    /// No walk of this length costs less.
    Raw least_cost(Raw length) const { return length * cheapest_ / physics::metre; }
    bool has_patch_edge_near(Point point, Raw reach) const;

private:
    template <class Enters, class Test>
    bool any_blocker(const Enters& enters, const Test& test) const {
        return walls_->any_of(enters, test) || obstacles_.any_of(enters, test);
    }

    const physics::ShapeTree* walls_;
    Layout layout_;
    physics::ShapeTree obstacles_;
    physics::ShapeTree patches_;
    Raw cheapest_ = physics::metre;
};

/// The way out from a shape to a point, and how far that is outside it.
inline physics::Separation separation_of(Point point, const ConvexShape& shape) {
    return physics::separation({.centre = point}, shape);
}

/// The exact gap between two shapes, or at most 0 if they overlap.
Raw gap_between(const ConvexShape& a, const ConvexShape& b);

}  // namespace lockstep::navigation
